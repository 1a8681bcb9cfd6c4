/**
 * The Nodes, and one kubelet for them all that runs no containers.
 * It follows the Pod statuses and back-off of Kubernetes' {@code pkg/kubelet}.
 */
@NullMarked
package dev.kubesim.controllers.internal.kubelet;

import org.jspecify.annotations.NullMarked;
