package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.configMap;
import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.ownedBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 80, shrinking = ShrinkingMode.OFF)
class GarbageCollectorProperties {
  private static final List<String> POLICIES = List.of("Background", "Foreground", "Orphan");

  @Property(seed = "1")
  void removesExactlyWhatHasLostEveryOwner(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    TestCluster cluster = storm.cluster;
    cluster.create(Manifests.widgetDefinition());
    cluster.pass(1);
    Referee referee = new Referee();
    cluster.server.onRevision(referee::revised);

    for (int step = 0; step < 20; step++) {
      List<JsonObject> alive = referee.objects.values().stream().filter(it -> !Metadata.isBeingDeleted(it)).toList();
      double draw = storm.steps.fraction();
      if (alive.size() < 3 || draw < 0.55) {
        cluster.create(ownedBy(anyKind(storm, "item-" + step), someOf(storm, alive)));
      } else if (draw < 0.7) {
        JsonObject object = storm.steps.oneOf(alive);
        List<JsonObject> elders = alive.subList(0, alive.indexOf(object));
        cluster.patch(object, "{'metadata': {'ownerReferences': %s}}", Manifests.references(someOf(storm, elders)));
      } else {
        JsonObject object = storm.steps.oneOf(alive);
        referee.deletedByUser.add(Metadata.uid(object));
        cluster.delete(object, storm.steps.oneOf(POLICIES));
      }
      storm.blow();
    }
    storm.settle();

    assertThat(referee.objects.values()).noneMatch(Metadata::isBeingDeleted).flatExtracting(Metadata::owners)
        .allMatch(owner -> referee.objects.containsKey(owner.uid()));
  }

  @Property(seed = "2", tries = 30)
  void aNamespaceGoesOnlyOnceItIsEmpty(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    TestCluster cluster = storm.cluster;
    JsonObject namespace = cluster.create(named("v1", "Namespace", "team"));
    cluster.create(Manifests.in("team", Manifests.replicaSet("shop", 2)));
    cluster.create(Manifests.in("team", configMap("settings")));
    JsonObject bystander = cluster.create(configMap("settings"));
    storm.blow();
    cluster.delete(namespace);
    for (int step = 0; step < 8; step++) {
      storm.blow();
    }
    storm.settle();

    assertThat(cluster.exists(namespace)).isFalse();
    assertThat(cluster.exists(bystander)).isTrue();
    assertThat(cluster.server.types()).flatExtracting(cluster.server::objects)
        .noneMatch(object -> Metadata.namespace(object).equals("team"));
  }

  private static JsonObject anyKind(Storm storm, String name) {
    return storm.steps.oneOf(List.of(configMap(name), named("v1", "Secret", name), Manifests.widget(name)));
  }

  private static JsonObject[] someOf(Storm storm, List<JsonObject> objects) {
    List<JsonObject> left = new ArrayList<>(objects);
    List<JsonObject> chosen = new ArrayList<>();
    for (int count = storm.steps.below(3); count > 0 && !left.isEmpty(); count--) {
      chosen.add(left.remove(storm.steps.below(left.size())));
    }
    return chosen.toArray(JsonObject[]::new);
  }

  /** Judges each deletion by what the server held at that moment. */
  private static final class Referee {
    final Map<String, JsonObject> objects = new LinkedHashMap<>();
    final Set<String> deletedByUser = new HashSet<>();

    void revised(Revision revision) {
      String uid = Metadata.uid(revision.object());
      JsonObject before = revision.before();
      JsonObject after = revision.after();
      if (!Metadata.name(revision.object()).startsWith("item-")) {
        return;
      }
      boolean deleted = before != null && !Metadata.isBeingDeleted(before)
          && (after == null || Metadata.isBeingDeleted(after));
      if (deleted && !deletedByUser.contains(uid)) {
        assertThat(Metadata.owners(before)).as("owners of %s", before).isNotEmpty().noneMatch(this::holds);
      }
      if (after != null) {
        objects.put(uid, after);
        return;
      }
      objects.remove(uid);
      List<OwnerReference> toIt = objects.values().stream().flatMap(object -> Metadata.owners(object).stream())
          .filter(owner -> owner.uid().equals(uid)).toList();
      if (Metadata.finalizers(before).contains("orphan")) {
        assertThat(toIt).as("references to the orphaning %s", before).isEmpty();
      } else if (Metadata.finalizers(before).contains("foregroundDeletion")) {
        assertThat(toIt).as("references to the waiting %s", before).noneMatch(OwnerReference::blockOwnerDeletion);
      }
    }

    private boolean holds(OwnerReference reference) {
      JsonObject owner = objects.get(reference.uid());
      return owner != null && !Metadata.finalizers(owner).contains("foregroundDeletion");
    }
  }
}
