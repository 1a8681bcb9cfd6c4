/**
 * What the controllers that keep Pods running from a template have in common.
 * It follows the helpers in Kubernetes' {@code pkg/controller} and {@code pkg/controller/history}.
 */
@NullMarked
package dev.kubesim.controllers.internal.workload;

import org.jspecify.annotations.NullMarked;
