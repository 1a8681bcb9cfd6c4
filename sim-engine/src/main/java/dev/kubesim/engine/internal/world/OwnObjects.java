package dev.kubesim.engine.internal.world;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.scenario.Controller;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The objects that controllers run as, which are no part of what they manage. */
public final class OwnObjects {
  private final List<Controller.Deployment> deployments;
  private final List<JsonObject> templates = new ArrayList<>();
  private final Set<String> uids = new HashSet<>();
  private final SortedSet<String> identities = new TreeSet<>();

  /** Those that the run has had so far. */
  public OwnObjects(WorldView world) {
    deployments = world.scenario().controllers().stream().flatMap(it -> it.deployment().stream()).toList();
    if (!deployments.isEmpty()) {
      world.history().all().forEach(this::note);
    }
  }

  /** An owner is made before what it owns, so one pass finds them all. */
  private void note(Revision revision) {
    JsonObject object = revision.object();
    boolean isWorkload = Kinds.isPod(revision.type()) || revision.type().sameResource(Kinds.REPLICA_SET);
    if (deployments.stream().anyMatch(deployment -> deployment.is(object))) {
      uids.add(Metadata.uid(object));
      templates.add(object.object("spec").object("template").withPath(Json.of(Metadata.namespace(object)), "metadata",
          "namespace"));
    } else if (isWorkload && Metadata.controller(object).filter(owner -> uids.contains(owner.uid())).isPresent()) {
      uids.add(Metadata.uid(object));
      identities.addAll(List.of(Metadata.name(object), Metadata.uid(object), object.object("status").text("podIP")));
      identities.remove("");
    }
  }

  /** Whether it is a controller's Deployment, or one of its ReplicaSets or Pods. */
  public boolean contains(JsonObject object) {
    return uids.contains(Metadata.uid(object));
  }

  /** Whether it is one of those, a Service that leads to them or a claim that they mount. */
  public boolean supports(JsonObject object) {
    return contains(object) || templates.stream()
        .filter(template -> Metadata.namespace(template).equals(Metadata.namespace(object)))
        .anyMatch(template -> object.text("kind").equals("Service")
            ? Kinds.selects(object, template)
            : object.text("kind").equals("PersistentVolumeClaim") && mounts(template, Metadata.name(object)));
  }

  private static boolean mounts(JsonObject template, String claim) {
    return template.object("spec").array("volumes").objects().stream()
        .anyMatch(volume -> volume.object("persistentVolumeClaim").text("claimName").equals(claim));
  }

  /** Patterns for the names, UIDs and addresses that tell one Pod of a controller from the next, longest first. */
  public List<String> identities() {
    return identities.reversed().stream().map(text -> Pattern.quote(text) + "(?!\\d)").toList();
  }
}
