package dev.kubesim.engine.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.run.TestRuns;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.Scenario;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class SieveProperties {
  private static final Scenario EMPTY = TestRuns.scenario("controllers: [{builtin: replicaset}]\nsteps: [settle: {}]");
  private static final String MAPS = "/api/v1/namespaces/default/configmaps";
  private static final int NAMES = 4;

  private static ResourceType maps(World world) {
    return world.server().findType("ConfigMap").orElseThrow();
  }

  private static void create(World world, String name, String owners) {
    var _ = world.server().handle(ApiRequest.post(MAPS,
        Json.parseObject("{\"metadata\": {\"name\": \"%s\", \"ownerReferences\": [%s]}}".formatted(name, owners))));
  }

  /** The digits of {@code code} pick an action, its object and another object. */
  private static void act(World world, int code) {
    String name = "m" + code % NAMES;
    JsonObject other =
        world.server().object(maps(world), new ObjectKey("default", "m" + code / NAMES % NAMES)).orElse(null);
    String owner = other == null
        ? ""
        : "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"name\": \"%s\", \"uid\": \"%s\"}"
            .formatted(Metadata.name(other), Metadata.uid(other));
    switch (code / NAMES / NAMES) {
      case 0, 1 -> create(world, name, owner);
      case 2 -> world.server().handle(ApiRequest.delete(MAPS + "/" + name));
      case 3 -> world.server().handle(ApiRequest.patch(MAPS + "/" + name, ApiRequest.MERGE_PATCH,
          Json.parseObject("{\"metadata\": {\"ownerReferences\": [" + owner + "]}}")));
      default -> world.disturbances().replacing(other == null ? "" : Metadata.uid(other));
    }
  }

  @Property(tries = 100)
  void itAgreesWithTestingEveryObject(
      @ForAll @Size(max = 30) List<@IntRange(max = 5 * NAMES * NAMES - 1) Integer> actions) {
    World world = World.of(EMPTY, 1);
    Children children = new Children(world);
    Sieve parents =
        new Sieve(world, maps(world), it -> !children.of(it).isEmpty(), Sieve.Reads.ITS_CHILDREN_TOO, () -> 0);
    Owner first = new Owner(world, "m0");
    Predicate<JsonObject> isOwned = it -> first.owns(maps(world), it) && world.disturbances().counts(it);
    Sieve owned = new Sieve(world, maps(world), isOwned, Sieve.Reads.THE_OBJECT, () -> first.changes(maps(world)));

    for (int action : actions) {
      act(world, action);

      List<JsonObject> all = world.server().objects(maps(world));
      List<String> owners = all.stream().filter(world.disturbances()::counts)
          .flatMap(it -> Metadata.owners(it).stream()).map(it -> it.uid()).toList();
      assertThat(parents.objects())
          .containsExactlyElementsOf(all.stream().filter(it -> owners.contains(Metadata.uid(it))).toList());
      assertThat(owned.objects()).containsExactlyElementsOf(all.stream().filter(isOwned).toList());
    }
  }

  @Example
  void eachWriteCostsOneTest() {
    World world = World.of(EMPTY, 1);
    AtomicInteger tests = new AtomicInteger();
    Sieve sieve = new Sieve(world, maps(world), _ -> tests.incrementAndGet() > 0, Sieve.Reads.THE_OBJECT, () -> 0);
    int before = sieve.objects().size();

    for (int i = 1; i <= 50; i++) {
      create(world, "m" + i, "");
      assertThat(sieve.objects()).hasSize(before + i);
    }

    assertThat(tests).hasValue(before + 50);
  }
}
