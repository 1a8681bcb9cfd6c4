package dev.kubesim.apiserver.internal.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.lazy.PendingItems;
import dev.kubesim.apiserver.internal.model.Managers;
import dev.kubesim.apiserver.internal.patch.MergePatch;
import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.store.ObjectStore;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PendingOwnersProperties {
  private static final String PODS = "/api/v1/namespaces/default/pods";
  private static final JsonObject EMPTY = json("{'kind': 'ConfigMap', 'apiVersion': 'v1', 'metadata': {}}");
  private static final JsonObject LABELLED = MergePatch.apply(EMPTY, json("{'metadata': {'labels': {'a': 'b'}}}"));
  private static final JsonObject FILLED = MergePatch.apply(EMPTY, json("{'data': {'a': '1'}}"));
  private static final Schema SCHEMA = BuiltinSchemas.named("io.k8s.api.core.v1.ConfigMap");
  private static final List<String> CHANGES = List.of("{}", "{'data': {'a': '1'}}", "{'data': {'a': '2', 'b': '1'}}",
      "{'data': {'a': null}}", "{'data': null}", "{'metadata': {'finalizers': ['a', 'b']}}",
      "{'metadata': {'finalizers': null}}", "{'metadata': {'labels': {'a': 'b'}}}", "{'metadata': {'labels': null}}",
      "{'metadata': {'labels': {'c': 'd'}}}", "{'metadata': {'managedFields': null}}",
      "{'metadata': {'managedFields': [{}]}}",
      "{'metadata': {'managedFields': [{'manager': 'own', 'operation': 'Update', 'apiVersion': 'v1',"
          + " 'fieldsType': 'FieldsV1', 'fieldsV1': {'f:data': {'f:a': {}}}}]}}");

  private static JsonObject json(String text) {
    return Json.parseObject(text.replace('\'', '"'));
  }

  private static FieldManager manager(String name, int second) {
    return new FieldManager(SCHEMA, EMPTY, FieldSet.NONE, "", name,
        "2030-01-01T00:00:%02dZ".formatted(second));
  }

  private static boolean isPending(JsonObject object) {
    return ManagedFields.entries(object).items() instanceof PendingItems;
  }

  @Property(seed = "1", tries = 1000)
  void aRecordThatIsReadLateIsTheOneThatWouldHaveBeenWritten(@ForAll long seed) {
    Random random = new Random(seed);
    JsonObject first = MergePatch.apply(EMPTY, json(CHANGES.get(random.nextInt(10))));
    FieldManager creator = manager("creator", 0);
    boolean applies = random.nextBoolean();
    JsonObject late = applies ? creator.apply(null, first, false) : creator.update(null, first);
    JsonObject prompt = applies ? creator.applyNow(null, first, false) : creator.updateNow(null, first);
    assertThat(isPending(late)).isEqualTo(!first.object("data").isEmpty() || !Metadata.labels(first).isEmpty());
    for (int second = random.nextInt(40); second < 40; second++) {
      FieldManager manager = manager("writer-" + random.nextInt(14), second);
      JsonObject change = json(CHANGES.get(random.nextInt(random.nextInt(5) == 0 ? CHANGES.size() : 7)));
      if (random.nextInt(30) == 0) {
        late = manager.apply(late, LABELLED, true);
        prompt = manager.applyNow(prompt, LABELLED, true);
      } else {
        late = manager.update(late, MergePatch.apply(late, change));
        prompt = manager.updateNow(prompt, MergePatch.apply(prompt, change));
      }
      assertThat(Managers.atMost(late).and(Managers.of(prompt))).isEqualTo(Managers.atMost(late));
      assertThat(late.hashCode()).isEqualTo(prompt.hashCode());
    }
    assertThat(late.toString()).isEqualTo(prompt.toString());
  }

  @Example
  void aValueThatItsCreatorDoesNotComeToOwnPromisesNoRecord() {
    FieldManager blind = new FieldManager(SCHEMA, EMPTY, FieldSet.of("data"), "", "creator", "");
    FieldManager filled = new FieldManager(SCHEMA, FILLED, FieldSet.NONE, "", "creator", "");

    assertThat(List.of(blind.update(null, FILLED), blind.apply(null, FILLED, false), filled.update(null, FILLED)))
        .noneMatch(object -> object.object("metadata").has(ManagedFields.KEY));
  }

  @Example
  void anAtomicObjectPromisesNoRecord() {
    Schema atomic = BuiltinSchemas.named("io.k8s.api.core.v1.ObjectReference");
    FieldManager manager = new FieldManager(atomic, EMPTY, FieldSet.NONE, "", "creator", "");

    assertThat(isPending(manager.update(null, FILLED))).isFalse();
  }

  @Example
  void onlyAnObjectThatCouldPassTheLimitOnSizeGetsItsOwnersAtOnce() {
    IntFunction<JsonObject> created =
        size -> manager("creator", 0).update(null, EMPTY.withPath(Json.of("x".repeat(size)), "data", "a"));

    assertThat(isPending(created.apply(90_000))).isTrue();
    assertThat(isPending(created.apply(100_000))).isFalse();
  }

  @Example
  void aLargeObjectHoldsOnToFewOfItsEarlierStates() {
    JsonObject object = manager("creator", 0).update(null, FILLED);
    int pendingWrites = 0;
    for (; isPending(object); pendingWrites++) {
      object = manager("writer", 1).update(object,
          object.withPath(Json.of("x".repeat(90_000) + pendingWrites), "data", "a"));
    }
    assertThat(pendingWrites).isBetween(2, 8);
  }

  @Example
  void anObjectThatLosesItsLastOwnedFieldHasNoRecord() {
    JsonObject labelled = MergePatch.apply(LABELLED, json("{'metadata': {'labels': {'c': 'd'}}}"));
    JsonObject owned = ManagedFields.write(labelled, new ArrayList<>(List.of(new ManagerEntry("one", false, "v1", "",
        "", FieldSet.of("metadata.labels.c")))));

    assertThat(manager("other", 1).update(owned, MergePatch.apply(owned, json("{'metadata': {'labels': {'c': null}}}")))
        .object("metadata").names()).containsExactly("labels");
  }

  @Example
  void thousandsOfUnreadWritesCanStillBeRead() {
    JsonObject object = manager("creator", 0).update(null, LABELLED);
    for (int i = 0; i < 20_000; i++) {
      object = manager("writer", 1).update(object, object.withPath(Json.of("v" + i), "data", "a"));
    }
    assertThat(ManagedFields.read(object)).extracting(ManagerEntry::name).containsExactly("creator", "writer");
  }

  @Property
  void theServerStoresWritesWithoutWorkingOutTheirOwners(@ForAll boolean applied) {
    ApiServer server = ApiServer.create(new EventLoop(), Choices.of(1));
    JsonObject sent = json("{'apiVersion': 'v1', 'kind': 'Pod', 'metadata': {'name': 'a'},"
        + " 'spec': {'containers': [{'name': 'a', 'image': 'a'}], 'hostname': 'a'}}");
    JsonObject created = server.handle(applied
        ? ApiRequest.patch(PODS + "/a?fieldManager=creator", ApiRequest.APPLY_PATCH, sent)
        : ApiRequest.post(PODS + "?fieldManager=creator", sent)).object();
    assertThat(isPending(created)).isTrue();
    AtomicInteger reads = new AtomicInteger();
    JsonObject pod = PendingOwners.write(created, created, new OwnedValue(List.of("spec", "hostname")),
        Managers.atMost(created), () -> {
          reads.incrementAndGet();
          return created;
        });
    server.restore(List.of(pod), server.resourceVersion());

    server.handle(ApiRequest.put(PODS + "/a/status?fieldManager=kubelet",
        created.withPath(Json.of("Running"), "status", "phase")));
    JsonObject last = server.handle(ApiRequest.patch(PODS + "/a?fieldManager=editor", ApiRequest.MERGE_PATCH,
        json("{'metadata': {'annotations': {'a': 'b'}}}"))).object();

    assertThat(last.hashCode()).isNotEqualTo(pod.hashCode());
    assertThat(Managers.atMost(last)).isEqualTo(new Managers(applied, List.of("v1")));
    assertThat(reads).hasValue(0);
    assertThat(ManagedFields.read(last)).extracting(ManagerEntry::name).containsExactly("creator", "editor", "kubelet");
    assertThat(reads).hasValue(1);
  }

  @Property(seed = "1", tries = 5)
  void historyIsKeptAsLongWhetherItsRecordsArePendingOrNot(@ForAll @IntRange(min = 7000, max = 90_000) int size) {
    JsonObject map = LABELLED.withPath(Json.of("x".repeat(size)), "data", "a");
    ResourceType type = new ResourceType("", "v1", "ConfigMap", "configmaps", true);
    ObjectStore late = new ObjectStore();
    ObjectStore prompt = new ObjectStore();
    for (int i = 0; i < 3000; i++) {
      late.put(type, manager("creator", 0).update(null, map));
      prompt.put(type, manager("creator", 0).updateNow(null, map));
    }
    assertThat(late.oldestVersion(type)).isPositive().isEqualTo(prompt.oldestVersion(type));
  }
}
