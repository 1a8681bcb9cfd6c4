/** The HorizontalPodAutoscaler controller, which reads load from an annotation in place of a metrics server. */
@NullMarked
package dev.kubesim.controllers.internal.autoscaler;

import org.jspecify.annotations.NullMarked;
