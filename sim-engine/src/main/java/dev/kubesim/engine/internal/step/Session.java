package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.process.Waiting;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.Target;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * One step's way to the API server: straight, with no faults.
 *
 * @param patient whether a kind or a target that a controller has yet to make is waited for, as a person would
 */
record Session(World world, Waiting waits, Choices choices, boolean patient, boolean dryRun) {
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(100);
  private static final int NOT_IMPLEMENTED = 501;

  Session asDryRun() {
    return new Session(world, waits, choices, patient, true);
  }

  Session impatient() {
    return new Session(world, waits, choices, false, dryRun);
  }

  boolean await(BooleanSupplier condition) {
    return patient ? waits.untilOrSettled(condition) : condition.getAsBoolean();
  }

  /** Lets the time pass that a tool takes to make its next request. */
  void pause() {
    waits.sleep(choices.acrossScales(SHORTEST_PAUSE, LONGEST_PAUSE));
  }

  /** Acts on each in turn, with a pause between. */
  <T> void each(List<T> items, Consumer<T> action) {
    for (int i = 0; i < items.size(); i++) {
      if (i > 0) {
        pause();
      }
      action.accept(items.get(i));
    }
  }

  Optional<JsonObject> read(Address address) {
    return world.server().object(address.type(), address.key());
  }

  JsonObject get(Address address) {
    waits.untilOrQuiet(() -> !world.server().awaitsConversion(() -> read(address)));
    return read(address).orElseThrow(() -> new Refusal("NotFound", address + " does not exist"));
  }

  ResourceType type(String resource) {
    await(() -> world.server().findType(resource).isPresent());
    return world.server().findType(resource)
        .orElseThrow(() -> new Refusal("NotFound", "the cluster has no kind \"" + resource + "\""));
  }

  /** Where a manifest's object goes: in its own namespace, or else in {@code namespace}. */
  Address locate(JsonObject object, String namespace) {
    String apiVersion = object.text("apiVersion");
    String kind = object.text("kind");
    await(() -> world.server().findType(apiVersion, kind).isPresent());
    ResourceType type = world.server().findType(apiVersion, kind).orElseThrow(() -> new Refusal("NotFound",
        "the cluster has no kind " + kind + " in " + apiVersion + "; is its CRD under setup?"));
    return Address.of(type, Metadata.namespace(object).isEmpty() ? namespace : Metadata.namespace(object),
        Metadata.name(object));
  }

  void each(Target target, Consumer<Address> action) {
    ResourceType type = type(target.resource());
    if (!await(() -> !present(type, target).isEmpty())) {
      throw new Refusal("NotFound",
          target + " does not exist" + (type.namespaced() ? " in namespace " + target.namespace() : ""));
    }
    pick(type, target).forEach(action);
  }

  /** Those of the target's objects that exist now. */
  List<Address> pick(ResourceType type, Target target) {
    List<Address> found = present(type, target);
    return target instanceof Target.Selected selected && selected.limit().isPresent()
        ? shuffled(found).stream().limit(selected.limit().getAsInt()).toList()
        : found;
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, (RandomGenerator) choices::nextLong);
    return copy;
  }

  private List<Address> present(ResourceType type, Target target) {
    return switch (target) {
      case Target.Named named ->
        Stream.of(Address.of(type, named.namespace(), named.name())).filter(it -> read(it).isPresent()).toList();
      case Target.Selected selected -> {
        LabelSelector selector = LabelSelector.parse(selected.selector());
        yield world.server().objects(type).stream()
            .filter(object -> (!type.namespaced() || Metadata.namespace(object).equals(selected.namespace()))
                && selector.matches(Metadata.labels(object)) && !Metadata.isBeingDeleted(object))
            .map(object -> Address.of(type, object)).toList();
      }
    };
  }

  /** Strict for patches too, unlike kubectl: a misspelt field would make a step that changes nothing. */
  String options(String manager) {
    return "?fieldManager=" + Address.encode(manager) + "&fieldValidation=Strict" + (dryRun ? "&dryRun=All" : "");
  }

  void patch(String what, Address address, String manager, String patchType, Json patch) {
    send(what, ApiRequest.patch(address.path() + options(manager), patchType, patch));
  }

  /** Sets one field with a merge patch. */
  void set(String what, Address address, String manager, Json value, String... path) {
    patch(what, address, manager, ApiRequest.MERGE_PATCH, JsonObject.EMPTY.withPath(value, path));
  }

  /** Gives a test for the object having gone, which a later one of the same name does not fail. */
  BooleanSupplier delete(Address address, JsonObject options) {
    BooleanSupplier isGone = goneFrom(address);
    send("deletes " + address, ApiRequest.delete(address.path(), deleteOptions(options)));
    return isGone;
  }

  JsonObject deleteOptions(JsonObject options) {
    return dryRun ? options.with("dryRun", JsonArray.ofTexts(List.of("All"))) : options;
  }

  BooleanSupplier goneFrom(Address address) {
    Optional<String> uid = read(address).map(Metadata::uid);
    return () -> dryRun || uid.isEmpty() || !read(address).map(Metadata::uid).equals(uid);
  }

  void send(String what, ApiRequest request) {
    sendAtOnce(what, List.of(request));
  }

  /** Sends requests as one entry of the trace, and stops at the first that is refused. */
  void sendAtOnce(String what, List<ApiRequest> requests) {
    if (world.ending().isOver()) {
      throw new Refusal("the run is over");
    }
    new StepRequests(world, waits, what + (dryRun ? ", as a dry run" : "")).send(requests).ifPresent(refused -> {
      String message = refused.object().text("message");
      if (refused.code() == NOT_IMPLEMENTED) {
        world.ending().conclude(new Outcome.Unknown("a step " + what + ", which is not simulated: " + message, ""));
      }
      throw new Refusal(refused.object().text("reason"), "the API server refused this: " + message);
    });
  }
}
