/** The status of PodDisruptionBudgets, by which the server allows or refuses an eviction. */
@NullMarked
package dev.kubesim.controllers.internal.disruption;

import org.jspecify.annotations.NullMarked;
