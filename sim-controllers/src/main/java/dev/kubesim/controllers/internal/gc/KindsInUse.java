package dev.kubesim.controllers.internal.gc;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Tells the collector which kinds are worth a watch, which saves some sixty lists and watches in every run. It passes
 * on kinds and nothing else: what the collector knows of objects still comes through its connection, late or not.
 */
final class KindsInUse {
  private final ApiServer server;
  private final Consumer<ResourceType> monitor;
  private final Set<GroupKind> wanted = new HashSet<>();

  private KindsInUse(ApiServer server, Consumer<ResourceType> monitor) {
    this.server = server;
    this.monitor = monitor;
  }

  static Cancellable follow(ApiServer server, Consumer<ResourceType> monitor) {
    KindsInUse kinds = new KindsInUse(server, monitor);
    for (ResourceType type : server.types()) {
      server.objects(type).forEach(object -> kinds.inspect(type, object));
    }
    return server.eventBacklog().onRevision(kinds::revised);
  }

  private void revised(Revision revision) {
    JsonObject object = revision.after();
    if (object == null) {
      return;
    }
    inspect(revision.type(), object);
    if (revision.type().sameResource(Definitions.TYPE)) {
      Definitions.servedBy(object).filter(type -> wanted.contains(GroupKind.of(type))).ifPresent(monitor);
    }
  }

  private void inspect(ResourceType type, JsonObject object) {
    List<OwnerReference> owners = Metadata.owners(object);
    if (!owners.isEmpty() || Cascade.anyUnderWay(object)) {
      owners.forEach(owner -> want(GroupKind.of(owner)));
      want(GroupKind.of(type));
    }
  }

  private void want(GroupKind kind) {
    if (wanted.add(kind)) {
      server.types().stream().filter(type -> GroupKind.of(type).equals(kind)).forEach(monitor);
    }
  }
}
