/**
 * The Deployment controller.
 * It follows Kubernetes' {@code pkg/controller/deployment}.
 */
@NullMarked
package dev.kubesim.controllers.internal.deployment;

import org.jspecify.annotations.NullMarked;
