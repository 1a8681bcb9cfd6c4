package dev.kubesim.controllers.internal.gc;

import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import java.util.Locale;

/** A kind, in whichever version. Kubernetes also knows each by its name in lower case. */
record GroupKind(String group, String kind) {
  GroupKind {
    kind = kind.toLowerCase(Locale.ROOT);
  }

  static GroupKind of(ResourceType type) {
    return new GroupKind(type.group(), type.kind());
  }

  static GroupKind of(OwnerReference owner) {
    return new GroupKind(owner.apiVersion().substring(0, Math.max(0, owner.apiVersion().indexOf('/'))), owner.kind());
  }
}
