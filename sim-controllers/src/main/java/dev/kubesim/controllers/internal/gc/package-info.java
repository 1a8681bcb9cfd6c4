/**
 * The garbage collector, which follows owner references.
 * It follows Kubernetes' {@code pkg/controller/garbagecollector}.
 */
@NullMarked
package dev.kubesim.controllers.internal.gc;

import org.jspecify.annotations.NullMarked;
