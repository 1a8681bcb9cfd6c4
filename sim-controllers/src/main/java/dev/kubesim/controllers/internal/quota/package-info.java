/**
 * The status of ResourceQuotas.
 * It follows Kubernetes' {@code pkg/controller/resourcequota}.
 */
@NullMarked
package dev.kubesim.controllers.internal.quota;

import org.jspecify.annotations.NullMarked;
