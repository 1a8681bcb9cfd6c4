/**
 * The DaemonSet controller.
 * It follows Kubernetes' {@code pkg/controller/daemon}.
 */
@NullMarked
package dev.kubesim.controllers.internal.daemonset;

import org.jspecify.annotations.NullMarked;
