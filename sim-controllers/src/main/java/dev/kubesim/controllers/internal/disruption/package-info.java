/**
 * The status of PodDisruptionBudgets, by which the server allows or refuses an eviction.
 * It follows Kubernetes' {@code pkg/controller/disruption}.
 */
@NullMarked
package dev.kubesim.controllers.internal.disruption;

import org.jspecify.annotations.NullMarked;
