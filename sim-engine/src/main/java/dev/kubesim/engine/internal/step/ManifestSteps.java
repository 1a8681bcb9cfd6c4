package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.shared.ClientSideApply;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.world.ReplicaCounts;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** {@code kubectl create}, {@code apply} and {@code replace}. */
final class ManifestSteps {
  private static final String SERVER_SIDE_MANAGER = "kubectl";
  /** Half of what an object's annotations may hold. */
  private static final int LARGEST_RECORDED = 128 << 10;

  private static final int MOST_REPLACE_TRIES = 20;

  private final Session session;

  ManifestSteps(Session session) {
    this.session = session;
  }

  /** An apply, but server-side for what may be too large for the last-applied annotation. */
  void setUp(Manifest manifest) {
    JsonObject object = manifest.object();
    boolean large =
        object.text("kind").equals("CustomResourceDefinition") || object.toBytes().length > LARGEST_RECORDED;
    apply(new Step.Apply(List.of(manifest), Optional.empty(), large, Optional.empty(), large, manifest.origin()));
  }

  void create(Step.Create step) {
    each(step.manifests(), step.namespace(), (address, object) -> {
      String uri = address.collection() + session.options("kubectl-create");
      if (step.copies().isEmpty()) {
        session.send(describe("creates", address, object), ApiRequest.post(uri, object));
        return;
      }
      String name = Metadata.name(object);
      session.sendAtOnce("creates " + Phrases.counted(step.copies().getAsInt(), address.type().kind()),
          IntStream.rangeClosed(1, step.copies().getAsInt())
              .mapToObj(n -> name.isEmpty() ? object : object.withPath(Json.of(name + "-" + n), "metadata", "name"))
              .map(copy -> ApiRequest.post(uri, copy)).toList());
    });
  }

  void apply(Step.Apply step) {
    String manager =
        step.fieldManager().orElse(step.serverSide() ? SERVER_SIDE_MANAGER : ClientSideApply.FIELD_MANAGER);
    each(step.manifests(), step.namespace(), (address, object) -> {
      String what = describe("applies", address, object);
      Optional<JsonObject> current = session.read(address);
      if (address.key().name().isEmpty()) {
        session.send(what, ApiRequest.post(address.collection() + session.options(manager), object));
      } else if (step.serverSide()) {
        session.send(what,
            ApiRequest.patch(address.path() + session.options(manager) + "&force=" + step.forceConflicts(),
                ApiRequest.APPLY_PATCH, object));
      } else if (current.isEmpty()) {
        session.send(what,
            ApiRequest.post(address.collection() + session.options(manager), ClientSideApply.annotated(object)));
      } else {
        session.patch(what, address, manager, ClientSideApply.patchType(address.type()),
            computed(() -> ClientSideApply.patch(address.type(), object, current.get())));
      }
    });
  }

  /** A patch that the client works out, and so may itself refuse. */
  static JsonObject computed(Supplier<JsonObject> patch) {
    try {
      return patch.get();
    } catch (IllegalArgumentException | MalformedJsonException e) {
      throw new Refusal("no patch can be worked out: " + e.getMessage());
    }
  }

  void replace(Step.Replace step) {
    each(step.manifests(), step.namespace(), (address, object) -> {
      session.await(() -> session.read(address).isPresent());
      boolean unconditional = !object.object("metadata").has("resourceVersion");
      for (int tries = 1;; tries++) {
        String version = (unconditional ? session.get(address) : object).object("metadata").text("resourceVersion");
        try {
          session.send(describe("replaces", address, object),
              ApiRequest.put(address.path() + session.options("kubectl-replace"),
                  object.withPath(Json.of(version), "metadata", "resourceVersion")));
          return;
        } catch (Refusal refusal) {
          // Another write can land while a webhook is called.
          if (!unconditional || !refusal.reason().equals("Conflict") || tries == MOST_REPLACE_TRIES) {
            throw refusal;
          }
        }
      }
    });
  }

  private void each(List<Manifest> manifests, Optional<String> namespace, BiConsumer<Address, JsonObject> action) {
    session.each(manifests, manifest -> Refusal.blame(manifest, () -> {
      Address address = session.locate(manifest.object(), namespace.orElse("default"));
      String actual = address.key().namespace();
      if (!actual.isEmpty() && !actual.equals(namespace.orElse(actual))) {
        throw new Refusal(address + " names the namespace " + actual + ", but the step names " + namespace.orElse(""));
      }
      action.accept(address, placed(manifest.object(), address));
    }));
  }

  /** The object with the namespace that it goes into, or none if its kind has none. */
  static JsonObject placed(JsonObject object, Address address) {
    String namespace = address.key().namespace();
    return object.with("metadata",
        object.object("metadata").withOptional("namespace", namespace.isEmpty() ? null : Json.of(namespace)));
  }

  private String describe(String verb, Address address, JsonObject object) {
    return verb + " " + address + ReplicaCounts.path(session.world(), address.type())
        .map(path -> object.at(path.toArray(String[]::new))).map(count -> " with replicas: " + count).orElse("");
  }
}
