/**
 * What becomes of a Node that fails or leaves, and of its Pods.
 * It follows Kubernetes' {@code pkg/controller/nodelifecycle}, {@code tainteviction} and {@code podgc}.
 */
@NullMarked
package dev.kubesim.controllers.internal.node;

import org.jspecify.annotations.NullMarked;
