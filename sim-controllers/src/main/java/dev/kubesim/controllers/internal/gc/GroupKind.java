package dev.kubesim.controllers.internal.gc;

import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;

/** A kind, in whichever version. */
record GroupKind(String group, String kind) {
  static GroupKind of(ResourceType type) {
    return new GroupKind(type.group(), type.kind());
  }

  static GroupKind of(OwnerReference owner) {
    return new GroupKind(owner.apiVersion().substring(0, Math.max(0, owner.apiVersion().indexOf('/'))), owner.kind());
  }
}
