package dev.kubesim.engine.internal.trace;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.model.EventTypes;
import dev.kubesim.apiserver.json.JsonObject;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What the engine knows of particular kinds. */
public final class Kinds {
  public static final ResourceType LEASE = new ResourceType("coordination.k8s.io", "v1", "Lease", "leases", true);
  public static final ResourceType DEPLOYMENT = new ResourceType("apps", "v1", "Deployment", "deployments", true);
  public static final ResourceType REPLICA_SET = new ResourceType("apps", "v1", "ReplicaSet", "replicasets", true);

  private Kinds() {}

  public static boolean isLease(ResourceType type) {
    return type.plural().equals("leases") && type.group().equals(LEASE.group());
  }

  public static boolean isLease(RequestTarget target) {
    return target.plural().equals("leases") && target.group().equals(LEASE.group());
  }

  public static boolean isPod(ResourceType type) {
    return type.plural().equals("pods") && type.group().isEmpty();
  }

  /** Leases and Events, which go on changing in a cluster where nothing is happening. */
  public static boolean isBackground(ResourceType type) {
    return isBackground(type.group(), type.plural());
  }

  public static boolean isBackground(RequestTarget target) {
    return isBackground(target.group(), target.plural());
  }

  public static boolean isBackground(String group, String plural) {
    return plural.equals("leases") ? group.equals(LEASE.group()) : EventTypes.include(group, plural);
  }

  /** Whether both show the same objects. Two groups serve Events, and a revision names only the one that is stored. */
  public static boolean shareObjects(ResourceType one, ResourceType other) {
    return one.sameResource(other) || (EventTypes.include(one) && EventTypes.include(other));
  }

  /** Whether the object exists and counts: it is not being deleted, and is not a Pod that has finished. */
  public static boolean isLive(ResourceType type, @Nullable JsonObject object) {
    if (object == null || Metadata.isBeingDeleted(object)) {
      return false;
    }
    String phase = object.object("status").text("phase");
    return !isPod(type) || !(phase.equals("Failed") || phase.equals("Succeeded"));
  }

  /** Whether it is a Pod with a container that has been started again. */
  public static boolean hasRestarted(JsonObject object) {
    for (String list : List.of("containerStatuses", "initContainerStatuses")) {
      for (JsonObject container : object.object("status").array(list).objects()) {
        if (container.integer("restartCount", 0) > 0) {
          return true;
        }
      }
    }
    return false;
  }

  public static Optional<ResourceType> typeOf(ApiServer server, RequestTarget target) {
    return server.types().stream()
        .filter(type -> type.plural().equals(target.plural()) && type.group().equals(target.group())).findFirst();
  }

  /** A plain list request for whatever {@code target} selects. */
  public static String listUri(ResourceType type, RequestTarget target) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (String name : List.of("labelSelector", "fieldSelector")) {
      String selector = target.query().getOrDefault(name, "");
      if (!selector.isEmpty()) {
        query.add(name + "=" + URLEncoder.encode(selector, StandardCharsets.UTF_8));
      }
    }
    return type.path(target.namespace()) + query;
  }

  /** Whether a Service leads to a Pod, or to those of a template. */
  public static boolean selects(JsonObject service, JsonObject pod) {
    JsonObject selector = service.object("spec").object("selector");
    return !selector.isEmpty() && Metadata.labels(pod).fields().entrySet().containsAll(selector.fields().entrySet());
  }
}
