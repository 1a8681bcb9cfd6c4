/** The ReplicaSet controller. */
@NullMarked
package dev.kubesim.controllers.internal.replicaset;

import org.jspecify.annotations.NullMarked;
