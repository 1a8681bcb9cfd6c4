/** Follows Kubernetes' {@code clusterroleaggregation} controller, and the tokens controller of its accounts. */
@NullMarked
package dev.kubesim.controllers.internal.access;

import org.jspecify.annotations.NullMarked;
