package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.trace.Work;

/** A name of one kind, whichever object has it at the time. */
record ObjectId(String kind, ObjectKey key) {
  static ObjectId of(Revision revision) {
    return new ObjectId(revision.type().kind(), ObjectKey.of(revision.object()));
  }

  static ObjectId of(Work.Subject subject) {
    return new ObjectId(subject.kind(), subject.key());
  }

  static ObjectId of(ResourceType type, RequestTarget target) {
    return new ObjectId(type.kind(), new ObjectKey(type.namespaced() ? target.namespace() : "", target.name()));
  }
}
