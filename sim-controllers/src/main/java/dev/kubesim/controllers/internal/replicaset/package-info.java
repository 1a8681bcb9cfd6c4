/** The controller of ReplicaSets and of ReplicationControllers. */
@NullMarked
package dev.kubesim.controllers.internal.replicaset;

import org.jspecify.annotations.NullMarked;
