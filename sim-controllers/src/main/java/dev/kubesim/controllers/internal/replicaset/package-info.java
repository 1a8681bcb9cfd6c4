/**
 * The controller of ReplicaSets and of ReplicationControllers.
 * It follows Kubernetes' {@code pkg/controller/replicaset} and {@code replication}.
 */
@NullMarked
package dev.kubesim.controllers.internal.replicaset;

import org.jspecify.annotations.NullMarked;
