package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import dev.kubesim.engine.internal.compare.MergePatches;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.Step;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The steps that stand for the others who write to a real cluster: its platform, its service mesh and its people. */
final class NeighbourSteps {
  private static final JsonObject SIDECAR = Json.parseObject("""
      {"name": "injected-proxy", "image": "proxy:1"}""");
  private static final Pattern LAST_SIGN = Pattern.compile("[A-Za-z0-9](?=[^A-Za-z0-9]*$)");

  private final Session session;
  private final World world;

  NeighbourSteps(Session session) {
    this.session = session;
    this.world = session.world();
  }

  void keepPatched(Step.KeepPatched step, Function<String, ControllerContext> processes) {
    ResourceType type = session.type(step.kind());
    JsonObject patch = (JsonObject) step.body().patch();
    world.trace().add(new Event.Stepped("starts a controller that keeps " + patch + " on "
        + step.name().map(name -> type.kind() + " " + name).orElse("every " + type.kind()), List.of()));
    String name = "other-writer";
    Manager manager = new Manager(processes.apply(name), name);
    manager.controller(manager.informer(type), dev.kubesim.controllers.kit.Controller.Options.DEFAULT, reconcile -> {
      JsonObject object = reconcile.subject();
      if (Metadata.isBeingDeleted(object) || !Metadata.name(object).equals(step.name().orElse(Metadata.name(object)))
          || has(object, patch)) {
        reconcile.finish(Result.DONE);
        return;
      }
      String path = Requests.path(type, object);
      reconcile.client().send(ApiRequest.patch(path, ApiRequest.MERGE_PATCH, patch), response -> {
        // Most kinds ignore a status that is not sent to its subresource.
        if (response.ok() && patch.has("status") && !has(response.body(), patch)) {
          reconcile.client().send(ApiRequest.patch(path + "/status", ApiRequest.MERGE_PATCH, patch),
              reconcile::finishAfter);
        } else {
          reconcile.finishAfter(response);
        }
      });
    });
  }

  private static boolean has(JsonObject object, JsonObject patch) {
    return MergePatches.apply(object, patch).equals(object);
  }

  void injectSidecar(Step.InjectSidecar step) {
    boolean intoPods = step.into() == Step.SidecarPlace.PODS;
    world.trace().add(new Event.Stepped(
        "adds a webhook that puts a sidecar in every " + (intoPods ? "new Pod" : "workload's template"), List.of()));
    world.server().hooks().mutating("sidecar-injector.kubesim.dev", request -> {
      JsonObject object = request.object();
      String namespace = Metadata.namespace(object);
      if (!request.subresource().isEmpty() || !namespace.equals(step.namespace().orElse(namespace))) {
        return object;
      }
      if (intoPods) {
        return Kinds.isPod(request.type()) && request.oldObject() == null ? withSidecar(object) : object;
      }
      return request.type().group().equals("apps") && request.type().kind().matches("Deployment|StatefulSet|DaemonSet")
          ? object.withPath(withSidecar(object.object("spec").object("template")), "spec", "template")
          : object;
    });
  }

  private static JsonObject withSidecar(JsonObject pod) {
    JsonArray containers = pod.object("spec").array("containers");
    return containers.objects().stream().anyMatch(it -> it.text("name").equals(SIDECAR.text("name")))
        ? pod
        : pod.withPath(containers.plus(SIDECAR), "spec", "containers");
  }

  void alter(Step.Alter step) {
    session.each(step.target(), address -> {
      JsonObject data = session.get(address).object("data");
      if (data.isEmpty()) {
        throw new Refusal("\"alter\" needs an object with data, and " + address + " has none; use \"patch\"");
      }
      boolean encoded = address.is("", "Secret");
      session.set("changes the data of " + address, address, "kubectl-edit", data.map((key, _) -> Json.of(encoded
          ? Base64.getEncoder().encodeToString(altered(
              new String(Base64.getDecoder().decode(data.text(key)), StandardCharsets.ISO_8859_1))
              .getBytes(StandardCharsets.ISO_8859_1))
          : altered(data.text(key)))), "data");
    });
  }

  /** Another text that is as likely as can be to parse as the first did. */
  private static String altered(String text) {
    if (text.equals("true") || text.equals("false")) {
      return Boolean.toString(text.equals("false"));
    }
    if (text.strip().matches("(?s).*(-----|[}\\]>]|true|false)")) {
      return text + "\n";
    }
    Matcher sign = LAST_SIGN.matcher(text);
    if (!sign.find()) {
      return text + "1";
    }
    char last = text.charAt(sign.start());
    char next = last == '9' || last == 'z' || last == 'Z' ? (char) (last - 1) : (char) (last + 1);
    return text.substring(0, sign.start()) + next + text.substring(sign.end());
  }
}
