/**
 * Aggregated ClusterRoles, and the Secrets that hold tokens.
 * It follows Kubernetes' {@code pkg/controller/clusterroleaggregation} and {@code serviceaccount}.
 */
@NullMarked
package dev.kubesim.controllers.internal.access;

import org.jspecify.annotations.NullMarked;
