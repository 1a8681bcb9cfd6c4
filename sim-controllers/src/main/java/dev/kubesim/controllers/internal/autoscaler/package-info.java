/**
 * The HorizontalPodAutoscaler controller, which reads load from an annotation in place of a metrics server.
 * It follows Kubernetes' {@code pkg/controller/podautoscaler}.
 */
@NullMarked
package dev.kubesim.controllers.internal.autoscaler;

import org.jspecify.annotations.NullMarked;
