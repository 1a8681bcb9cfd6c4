package dev.kubesim.junit.jqwik;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.draw.SchemaValues;
import dev.kubesim.engine.internal.entry.Plans;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.Faults;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.junit.Steps;
import dev.kubesim.junit.internal.TestCode;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.Transformer;

/** Steps, fault plans and resources. Each shrinks towards fewer, earlier and smaller. */
public final class SimArbitraries {
  private static final int MOST_FAULTS = 6;
  /** As many of one kind as a well-written operator is expected to survive. */
  private static final int MOST_OF_A_KIND = 2;
  private static final int LATEST_STEP = 8;
  private static final int LATEST_EVENT = 16;
  private static final int DRAWS = 64;

  private SimArbitraries() {}

  /** Steps that scale a target to a count from {@code least} to {@code most}, both included. */
  public static Arbitrary<Step> scales(String target, int least, int most) {
    return Arbitraries.integers().between(least, most).map(replicas -> Steps.scale(target, replicas));
  }

  /** Edits of a custom resource that its CRD allows, within {@code fields} if any are given. */
  public static Arbitrary<Step> edits(String target, String... fields) {
    return Arbitraries.integers().between(0, Short.MAX_VALUE).map(choice -> Steps.edit(target, choice, fields));
  }

  /** Restarts, waits and settles, to mix with steps of your own. */
  public static Arbitrary<Step> interludes() {
    return Arbitraries.of(Steps.settle(), Steps.advance(Duration.ofSeconds(1)), Steps.restart());
  }

  /** Faults for {@code Simulation.run(seed, faults)}. */
  public static Arbitrary<List<Fault>> faultPlans(Faults mix) {
    if (mix.kinds().isEmpty()) {
      return Arbitraries.just(List.of());
    }
    Arbitrary<Optional<Fault>> slot = Combinators
        .combine(Arbitraries.of(false, true), Arbitraries.of(mix.kinds()),
            Arbitraries.integers().between(0, LATEST_STEP),
            Arbitraries.integers().between(1, LATEST_EVENT), Arbitraries.integers().between(0, DRAWS))
        .as((used, kind, steps, ordinal, seed) -> Optional.of(Plans.fault(kind, steps, seed)
            .at(new Fault.Trigger(steps, ordinal, Duration.ZERO))).filter(fault -> used));
    // Not a list arbitrary: while shrinking, jqwik moves items from one of a property's lists into another.
    return Combinators.combine(Collections.nCopies(MOST_FAULTS, slot))
        .as(slots -> slots.stream().flatMap(Optional::stream).toList())
        .filter(faults -> faults.stream().collect(Collectors.groupingBy(Fault::kind, Collectors.counting())).values()
            .stream().allMatch(count -> count <= MOST_OF_A_KIND));
  }

  /** Objects of this name that the API server accepts under the CRD in a file, its CEL rules included. */
  public static <T extends HasMetadata> Arbitrary<T> resources(String crdPath, Class<T> model, String name) {
    ApiServer server = ApiServer.create(new EventLoop(), Choices.of(0));
    JsonObject definition = ScenarioParts.manifests(Json.of(TestCode.path(crdPath).toString()), TestCode.origin())
        .stream().map(Manifest::object)
        .filter(it -> it.object("spec").object("names").text("kind").equals(HasMetadata.getKind(model))).findFirst()
        .orElseThrow(() -> new IllegalArgumentException(crdPath + " has no CRD for " + HasMetadata.getKind(model)));
    ApiResponse created =
        server.handle(ApiRequest.post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", definition));
    ResourceType type = server.findType(HasMetadata.getApiVersion(model), HasMetadata.getKind(model))
        .orElseThrow(() -> new IllegalArgumentException(
            crdPath + " does not serve " + HasMetadata.getApiVersion(model) + ": " + created.object().text("message")));
    JsonObject named = JsonObject.EMPTY.with("apiVersion", type.apiVersion()).with("kind", type.kind())
        .withPath(Json.of(name), "metadata", "name");
    JsonObject schema = SchemaValues.specOf(definition, type.version());
    if (schema.isEmpty()) {
      throw new IllegalArgumentException(crdPath + " gives no schema for the spec of " + type.kind());
    }
    KubernetesSerialization serialization = new KubernetesSerialization();
    return Combinators
        .combine(Collections.<Arbitrary<Integer>>nCopies(DRAWS, Arbitraries.integers().between(0, Short.MAX_VALUE)))
        .as(draws -> {
          Iterator<Integer> next = Stream.generate(() -> draws).flatMap(List::stream).iterator();
          return named.with("spec", new SchemaValues(bound -> next.next() % bound).of(schema));
        }).filter(object -> server.handle(ApiRequest.post(type.path("default") + "?dryRun=All", object)).isSuccess())
        .map(object -> serialization.unmarshal(object.toString(), model));
  }

  /** An action for a chain over a {@link Script}, which takes one of these steps and leaves the model as it is. */
  public static <M> Action.Independent<Script<M>> action(Arbitrary<Step> steps) {
    return () -> steps.map(step -> Transformer.transform(step.toString(), script -> script.then(step)));
  }
}
