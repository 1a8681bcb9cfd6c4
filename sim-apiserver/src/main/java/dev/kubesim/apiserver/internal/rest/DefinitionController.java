package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.internal.crd.CustomResources;
import dev.kubesim.apiserver.internal.crd.DefinitionStatus;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.kinds.DefinitionStrategy;
import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Does the work of the controllers inside the real server: establishes a CRD, and empties one that is being deleted. It
 * catches up before the request that gave it work is answered.
 */
final class DefinitionController {
  private static final ResourceType TYPE = BuiltinResources.DEFINITIONS.type();

  private final ServerState cluster;
  private final Watches watches;
  private final Consumer<ApiRequest> server;
  private final TreeSet<String> stale = new TreeSet<>();
  private final Set<String> emptying = new HashSet<>();
  private final Map<String, JsonObject> servedSpecs = new HashMap<>();

  DefinitionController(ServerState cluster, Watches watches, Consumer<ApiRequest> server) {
    this.cluster = cluster;
    this.watches = watches;
    this.server = server;
    cluster.store().onRevision(this::note);
  }

  private void note(Revision revision) {
    if (revision.type().equals(TYPE)) {
      stale.add(Metadata.name(revision.object()));
      // A name that this one gave up may be what another is waiting for.
      cluster.store().objects(TYPE).values().stream().filter(other -> !StatusConditions.isTrue(other, "NamesAccepted"))
          .forEach(other -> stale.add(Metadata.name(other)));
    } else if (revision.after() == null && !emptying.isEmpty()) {
      String name = revision.type().plural() + "." + revision.type().group();
      if (emptying.contains(name)) {
        stale.add(name);
      }
    }
  }

  void catchUp() {
    for (String name = stale.pollFirst(); name != null; name = stale.pollFirst()) {
      JsonObject definition = cluster.store().objects(TYPE).get(new ObjectKey("", name));
      if (definition == null) {
        withdraw(name);
      } else if (Metadata.isBeingDeleted(definition)) {
        empty(name, definition);
      } else {
        establish(name, definition);
      }
    }
  }

  private void establish(String name, JsonObject definition) {
    JsonObject judged = DefinitionStatus.judge(definition, cluster.store().objects(TYPE).values(), cluster.now());
    JsonObject spec = judged.object("spec").with("names", judged.object("status").object("acceptedNames"));
    // A built-in resource of the same name stays in charge, as it does in the real server.
    boolean shadowed =
        BuiltinResources.REGISTRY.find(spec.text("group"), "v1", spec.object("names").text("plural")) != null;
    if (StatusConditions.isTrue(judged, "Established") && !shadowed && !spec.equals(servedSpecs.put(name, spec))) {
      List<Resource> versions = CustomResources.of(spec);
      cluster.registry().define(name, versions);
      ResourceType storage = versions.get(0).storage();
      cluster.store().redefine(storage, object -> reread(object, versions));
      watches.closeAll(storage);
    }
    if (!judged.equals(definition)) {
      cluster.putOwnStatus(BuiltinResources.DEFINITIONS, definition, judged);
    }
  }

  /** The real server prunes and defaults on every read. Doing so here, once for each schema, keeps reads free. */
  private static JsonObject reread(JsonObject object, List<Resource> versions) {
    for (Resource version : versions) {
      if (version.type().apiVersion().equals(object.text("apiVersion"))) {
        try {
          return version.codec().decode(object, JsonObject.EMPTY, new Trail());
        } catch (DecodeException noLongerFits) {
          return object;
        }
      }
    }
    return object;
  }

  private void empty(String name, JsonObject definition) {
    List<String> finalizers = Metadata.finalizers(definition);
    if (!finalizers.contains(DefinitionStrategy.CLEANUP)) {
      return;
    }
    List<Resource> versions = cluster.registry().definedBy(name);
    if (emptying.add(name)) {
      // This write brings the definition back here, to see whether it is empty.
      cluster.putOwnStatus(BuiltinResources.DEFINITIONS, definition, StatusConditions.set(definition,
          StatusConditions.of("Terminating", true, "InstanceDeletionInProgress",
              "CustomResource deletion is in progress"),
          cluster.now()));
      versions.stream().filter(Resource::isServed).limit(1).forEach(served -> {
        for (ObjectKey key : List.copyOf(cluster.store().objects(served.storage()).keySet())) {
          server.accept(ApiRequest.delete(served.type().path(key.namespace()) + "/" + key.name()));
        }
      });
    } else if (versions.stream().filter(Resource::isServed)
        .allMatch(v -> cluster.store().objects(v.storage()).isEmpty())) {
      List<String> left = finalizers.stream().filter(other -> !other.equals(DefinitionStrategy.CLEANUP)).toList();
      if (left.isEmpty()) {
        cluster.store().remove(TYPE, definition);
      } else {
        cluster.store().put(TYPE, definition.withPath(JsonArray.ofTexts(left), "metadata", "finalizers"));
      }
    }
  }

  private void withdraw(String name) {
    cluster.registry().definedBy(name).forEach(version -> watches.closeAll(version.storage()));
    cluster.registry().define(name, List.of());
    servedSpecs.remove(name);
    emptying.remove(name);
  }
}
