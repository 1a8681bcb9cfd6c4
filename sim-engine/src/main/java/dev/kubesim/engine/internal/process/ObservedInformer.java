package dev.kubesim.engine.internal.process;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.engine.internal.trace.Actor;

/**
 * One informer of a live process.
 *
 * @param uri the list request that should give what its store holds
 */
public record ObservedInformer(Actor actor, ResourceType type, String uri, StoreView store) {}
