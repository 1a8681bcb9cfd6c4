package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.world.ReplicaCounts;
import dev.kubesim.engine.scenario.PatchBody;
import dev.kubesim.engine.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps that change or delete objects which exist already. */
final class EditSteps {
  private static final String CHANGE_CAUSE = "kubernetes.io/change-cause";
  private static final String LOAD = "kubesim.dev/load";

  private final Session session;

  EditSteps(Session session) {
    this.session = session;
  }

  void patch(Step.Patch step) {
    String type = switch (step.body()) {
      case PatchBody.Merge _ -> ApiRequest.MERGE_PATCH;
      case PatchBody.Strategic _ -> ApiRequest.STRATEGIC_PATCH;
      case PatchBody.Operations _ -> ApiRequest.JSON_PATCH;
    };
    String subresource = step.subresource().map(name -> "/" + Address.encode(name)).orElse("");
    session.each(step.target(),
        address -> session.send("patches " + address + subresource + " with " + step.body().patch(), ApiRequest
            .patch(address.path() + subresource + session.options("kubectl-patch"), type, step.body().patch())));
  }

  void label(Step.Label step) {
    session.each(step.target(), it -> mark(it, "label", "labels", step.set(), step.remove(), step.overwrite()));
  }

  void annotate(Step.Annotate step) {
    session.each(step.target(), it -> mark(it, "annotate", "annotations", step.set(), step.remove(), step.overwrite()));
  }

  private void mark(Address address, String verb, String field, Map<String, String> set, List<String> remove,
      boolean overwrite) {
    JsonObject current = session.get(address).object("metadata").object(field);
    JsonObject.Builder changes = JsonObject.builder();
    set.forEach((key, value) -> {
      boolean mayChange = overwrite || (field.equals("annotations") && key.equals(CHANGE_CAUSE));
      if (current.has(key) && !current.text(key).equals(value) && !mayChange) {
        throw new Refusal(address + " has " + key + "=" + current.text(key) + " already, and \"overwrite\" is not set");
      }
      changes.put(key, value);
    });
    remove.stream().distinct().forEach(key -> changes.put(key, Json.Null.INSTANCE));
    JsonObject patch = changes.build();
    session.set(verb + "s " + address + " with " + patch, address, "kubectl-" + verb, patch, "metadata", field);
  }

  void scale(Step.Scale step) {
    session.each(step.target(), address -> {
      String what = "scales " + address + " to " + step.replicas();
      Json count = Json.of(step.replicas());
      List<String> path = ReplicaCounts.path(session.world(), address.type())
          .orElseThrow(() -> new Refusal("NotFound", address.type().kind()
              + " has no scale subresource; give its CRD one, or say under replicaCounts where it keeps its count"));
      if (session.world().server().replicasPath(address.type()).equals(Optional.of(path))) {
        session.send(what, ApiRequest.patch(address.path() + "/scale" + session.options("kubectl"),
            ApiRequest.MERGE_PATCH, JsonObject.EMPTY.withPath(count, "spec", "replicas")));
      } else {
        session.set(what, address, "kubectl", count, path.toArray(String[]::new));
      }
    });
  }

  void setImage(Step.SetImage step) {
    session.each(step.target(), address -> {
      String spec = podSpecPointer(address);
      Set<String> unmatched = new TreeSet<>(step.images().keySet());
      List<JsonObject> operations = new ArrayList<>();
      for (String list : List.of("initContainers", "containers")) {
        List<JsonObject> containers =
            session.get(address).at((spec + "/" + list).substring(1).split("/", -1)) instanceof JsonArray array
                ? array.objects()
                : List.of();
        for (int i = 0; i < containers.size(); i++) {
          String name = containers.get(i).text("name");
          String image = step.images().getOrDefault(name, step.images().get("*"));
          unmatched.removeAll(List.of(name, "*"));
          if (image != null) {
            operations.add(replacing(spec + "/" + list + "/" + i + "/image", Json.of(image)));
          }
        }
      }
      if (!unmatched.isEmpty()) {
        throw new Refusal(address + " has no container named " + String.join(" or ", unmatched));
      }
      session.patch("sets the image of " + address + " to " + String.join(", ", step.images().values()), address,
          "kubectl-set", ApiRequest.JSON_PATCH, JsonArray.copyOf(operations));
    });
  }

  /** A JSON patch operation that sets a field, whether or not it is there. */
  static JsonObject replacing(String pointer, Json value) {
    return JsonObject.EMPTY.with("op", "add").with("path", pointer).with("value", value);
  }

  private static String podSpecPointer(Address address) {
    if (address.is("", "Pod")) {
      return "/spec";
    }
    if (address.is("batch", "CronJob")) {
      return "/spec/jobTemplate/spec/template/spec";
    }
    if (address.is("apps", "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet") || address.is("batch", "Job")
        || address.is("", "ReplicationController")) {
      return "/spec/template/spec";
    }
    throw new Refusal("kubectl knows of no Pod template in a " + address.type().kind() + "; use \"patch\"");
  }

  void load(Step.Load step) {
    String load = Stream.concat(step.cpu().map("cpu="::concat).stream(), step.memory().map("memory="::concat).stream())
        .collect(Collectors.joining(","));
    session.each(step.target(), address -> session.set("puts a load of " + load + " on " + address, address, "kubesim",
        Json.of(load), "metadata", "annotations", LOAD));
  }

  void delete(Step.Delete step) {
    JsonObject options = propagating(step.cascade()).withOptional("gracePeriodSeconds",
        step.gracePeriod().isPresent() ? Json.of(step.gracePeriod().getAsInt()) : null);
    List<BooleanSupplier> gone = new ArrayList<>();
    if (step.ignoreNotFound()) {
      session.pick(session.type(step.target().resource()), step.target())
          .forEach(address -> gone.add(session.delete(address, options)));
    } else {
      session.each(step.target(), address -> gone.add(session.delete(address, options)));
    }
    if (!step.noWait()) {
      // A deletion that never ends is for the checks to judge.
      session.waits().untilOrSettled(() -> gone.stream().allMatch(BooleanSupplier::getAsBoolean));
    }
  }

  static JsonObject propagating(Step.Cascade cascade) {
    return JsonObject.EMPTY.with("propagationPolicy", switch (cascade) {
      case BACKGROUND -> "Background";
      case FOREGROUND -> "Foreground";
      case ORPHAN -> "Orphan";
    });
  }
}
