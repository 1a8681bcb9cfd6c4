/**
 * The StatefulSet controller.
 * It follows Kubernetes' {@code pkg/controller/statefulset}.
 */
@NullMarked
package dev.kubesim.controllers.internal.statefulset;

import org.jspecify.annotations.NullMarked;
