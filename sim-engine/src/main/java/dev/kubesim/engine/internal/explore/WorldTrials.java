package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.Child;
import dev.kubesim.engine.scenario.PatchBody;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The trials that vary the world around one resource, with those that most often show something first. */
final class WorldTrials {
  private static final int MOST_CHILDREN_OF_A_KIND = 2;
  private static final JsonObject FOREIGN_ANNOTATION =
      JsonObject.EMPTY.withPath(Json.of("yes"), "metadata", "annotations", "platform.example.com/seen");
  /** As OpenShift gives every account. */
  private static final JsonObject PULL_SECRET = Json.parseObject("""
      {"imagePullSecrets": [{"name": "platform-registry"}]}""");

  private final Start start;
  private final Resource resource;
  private final List<SpecEdit> edits;
  private final List<Child> children = new ArrayList<>();
  private final List<Script> scripts = new ArrayList<>();

  private WorldTrials(Start start, EditQueue queue) {
    this.start = start;
    this.resource = queue.resource();
    this.edits = queue.plain(2);
    for (Child child : start.children(resource)) {
      if (children.stream().filter(it -> it.type().equals(child.type())).count() < MOST_CHILDREN_OF_A_KIND) {
        children.add(child);
      }
    }
  }

  static List<Script> of(Start start, EditQueue queue) {
    WorldTrials all = new WorldTrials(start, queue);
    NameTrials names = new NameTrials(start, queue);
    InputTrials inputs = new InputTrials(start, queue);
    Consumer<Script> add = all.scripts::add;
    all.wholeLife();
    all.otherWriter();
    names.namesake(false).ifPresent(add);
    names.deleteNamespace().ifPresent(add);
    names.longName(false).ifPresent(add);
    inputs.altered().forEach(add);
    names.sibling(1).ifPresent(add);
    all.createAgain();
    all.disturbChildren();
    all.sidecars();
    names.longName(true).ifPresent(add);
    names.sibling(0).ifPresent(add);
    names.namesake(true).ifPresent(add);
    names.many().ifPresent(add);
    inputs.late().forEach(add);
    inputs.deleted().forEach(add);
    all.whileDown();
    all.relabel();
    all.deletions();
    inputs.shared().forEach(add);
    inputs.switched().forEach(add);
    names.failingSibling().ifPresent(add);
    all.noSpec();
    names.oddName(true).ifPresent(add);
    names.oddName(false).ifPresent(add);
    names.longSiblings().ifPresent(add);
    all.surroundings();
    IntStream.rangeClosed(2, 4).forEach(edit -> names.sibling(edit).ifPresent(add));
    return all.scripts;
  }

  private Script installed() {
    Script script = new Script(start).install();
    scripts.add(script);
    return script;
  }

  /** Two restarts, since an order that each process draws anew is often drawn alike. */
  private void wholeLife() {
    installed().served(resource).restartAtRest().restartAtRest().vary(Variation.Kind.DELETE).deleteAll()
        .fresh(resource);
  }

  /** Something keeps an annotation of its own on every child. An edit then makes the operator write them again. */
  private void otherWriter() {
    List<Resource> kinds = children.stream().map(Resource::of).toList();
    if (kinds.isEmpty()) {
      return;
    }
    Script script = installed();
    for (String kind : kinds.stream().map(Resource::kind).distinct().toList()) {
      script.vary(Variation.Kind.OTHER_WRITER)
          .add(at -> new Step.KeepPatched(kind, Optional.empty(), new PatchBody.Merge(FOREIGN_ANNOTATION), at));
    }
    for (Resource account : kinds) {
      if (account.type().kind().equals("ServiceAccount") && !account.object().has("imagePullSecrets")) {
        script.vary(Variation.Kind.OTHER_WRITER).add(
            at -> new Step.KeepPatched(account.kind(), Optional.of(account.name()), new PatchBody.Merge(PULL_SECRET),
                at));
      }
    }
    provoke(script.then().settle().served(resource));
  }

  private void provoke(Script script) {
    edits.stream().limit(1).forEach(edit -> script.edit(resource, edit).settle().served(resource, edit.sense()));
  }

  private void createAgain() {
    installed().vary(Variation.Kind.RECREATE).delete(resource).settle().create(resource).judge(resource);
    installed().vary(Variation.Kind.RECREATE).delete(resource).create(resource).judge(resource);
    for (SpecEdit edit : edits.stream().filter(it -> it.input().isEmpty()).limit(1).toList()) {
      installed().vary(Variation.Kind.RECREATE).delete(resource).settle().create(resource.withSpec(edit.to()))
          .judge(resource, edit.sense());
    }
  }

  /** The process that saw the resource as it was is gone before any event tells of the change. */
  private void whileDown() {
    // A finalizer would hold the name until a process has seen the deletion.
    if (!start.hasFinalizer(resource)) {
      unseen(script -> script.vary(Variation.Kind.RECREATE).delete(resource).create(resource)).judge(resource);
    }
    unseen(script -> script.vary(Variation.Kind.DELETE).deleteWithoutWaiting(resource)).then().deleteAll()
        .fresh(resource);
    edits.stream().filter(edit -> edit.input().isEmpty())
        .forEach(edit -> unseen(script -> script.edit(resource, edit)).judge(resource, edit.sense()));
  }

  private Script unseen(UnaryOperator<Script> change) {
    Script script =
        installed().given(Variation.Kind.WHILE_DOWN).add(at -> new Step.HoldWatch(resource.kind(), at));
    return change.apply(script).then().add(Step.Restart::new).add(at -> new Step.ReleaseWatch(resource.kind(), at));
  }

  /** Operators copy these to children. Many look only at changes of the spec, so a restart makes them look again. */
  private void relabel() {
    Script script = installed();
    for (Json value : List.of(Json.of("shop"), Json.Null.INSTANCE)) {
      JsonObject entry = JsonObject.EMPTY.with("example.com/team", value);
      script.vary(Variation.Kind.RELABEL)
          .patch(resource,
              JsonObject.EMPTY.with("metadata", JsonObject.EMPTY.with("labels", entry).with("annotations", entry)))
          .add(Step.Restart::new).judge(resource);
    }
  }

  private void noSpec() {
    Resource bare = new Resource(resource.type(), resource.object().without("spec"));
    if (start.isCustom(resource) && !bare.equals(resource) && start.admission().accepts(bare.type(), bare.object())) {
      scripts.add(new Script(start).given(Variation.Kind.NO_SPEC).install(resource, bare)
          .served(bare, Candidate.Sense.DOUBTFUL).vary(Variation.Kind.DELETE).deleteAll());
    }
  }

  private void disturbChildren() {
    List<Child> named = children.stream()
        .filter(child -> !child.hasGeneratedName() && !child.isClaim() && !child.runsOnce() && child.isMade()
            && !child.kind().matches("Namespace|CustomResourceDefinition"))
        .toList();
    for (Child child : named) {
      installed().vary(Variation.Kind.DELETE_CHILD).delete(Resource.of(child)).settle().restartAtRest().then()
          .fresh(resource).served(resource);
    }
    for (Child child : named) {
      Resource it = Resource.of(child);
      if (!child.object().object("data").isEmpty() && !child.object().flag("immutable")) {
        installed().vary(Variation.Kind.ALTER_CHILD).alter(it).settle().restartAtRest();
      }
      for (JsonObject operation : alterations(child)) {
        installed().vary(Variation.Kind.ALTER_CHILD)
            .add(at -> new Step.Patch(it.target(), new PatchBody.Operations(JsonArray.of(operation)), Optional.empty(),
                at))
            .settle().restartAtRest().then().fresh(resource);
      }
    }
  }

  /** JSON patch operations that a person might make by hand. */
  private static List<JsonObject> alterations(Child child) {
    JsonObject spec = child.object().object("spec");
    List<JsonObject> operations = new ArrayList<>();
    BiConsumer<String, Json> replace = (path, value) -> operations
        .add(JsonObject.EMPTY.with("op", "replace").with("path", path).with("value", value));
    if (!child.podTemplate().object("spec").array("containers").isEmpty()) {
      replace.accept("/spec/template/spec/containers/0/image", Json.of("by-hand:1"));
    }
    if (spec.has("replicas") && child.type().group().equals("apps")) {
      replace.accept("/spec/replicas", Json.of(spec.integer("replicas", 0) + 1));
    }
    if (child.kind().equals("Service") && !spec.array("ports").isEmpty()) {
      replace.accept("/spec/ports/0/targetPort", Json.of(19999));
    }
    return operations;
  }

  private void sidecars() {
    String namespace = start.state().pods().stream().map(pod -> pod.key().namespace()).findFirst().orElse("");
    for (Step.SidecarPlace place : namespace.isEmpty()
        ? List.<Step.SidecarPlace>of()
        : List.of(Step.SidecarPlace.values())) {
      Script script = new Script(start).vary(Variation.Kind.SIDECAR)
          .add(at -> new Step.InjectSidecar(place, Optional.of(namespace), at)).then().install().served(resource);
      provoke(script.restartAtRest());
      scripts.add(script);
    }
  }

  private void deletions() {
    installed().given(Variation.Kind.DELETE).deleteAll(UnaryOperator.identity(), Step.Cascade.FOREGROUND)
        .fresh(resource);
    // Before the operator has made all that its clean-up looks for.
    scripts.add(new Script(start).create(start.made()).add(at -> new Step.Wait(Duration.ofMillis(300), at))
        .given(Variation.Kind.DELETE).deleteAll());
    for (SpecEdit edit : edits) {
      installed().edit(resource, edit).settle().restartAtRest().vary(Variation.Kind.DELETE).deleteAll().fresh(resource);
    }
  }

  private void surroundings() {
    start.state().pods().stream().findFirst().ifPresent(pod -> {
      String selector = pod.labels().names().stream().filter(key -> !key.contains("hash"))
          .map(key -> key + "=" + pod.labels().text(key)).collect(Collectors.joining(","));
      installed().vary(Variation.Kind.DELETE_POD)
          .add(at -> new Step.Delete(new Target.Selected("pods", selector, OptionalInt.of(1), pod.key().namespace()),
              at))
          .settle().restartAtRest().then().fresh(resource);
    });
    if (start.state().isReadAtWork("nodes", "") && start.scenario().cluster().controllers()) {
      installed().vary(Variation.Kind.ADD_NODE)
          .add(at -> new Step.AddNode("node-new", new TreeMap<>(), List.of(), new TreeMap<>(), at)).settle()
          .restartAtRest();
    }
    Script scaled = new Script(start).install();
    if (Autoscaling.addIfAskedFor(start, resource, scaled)) {
      scripts.add(scaled);
    }
  }
}
