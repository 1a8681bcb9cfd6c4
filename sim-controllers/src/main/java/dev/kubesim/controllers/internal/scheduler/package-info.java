/**
 * The scheduler, which binds Pods to Nodes.
 * It follows the filters of Kubernetes' {@code pkg/scheduler}, and scores more simply.
 */
@NullMarked
package dev.kubesim.controllers.internal.scheduler;

import org.jspecify.annotations.NullMarked;
