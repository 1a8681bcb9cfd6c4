package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.Child;
import dev.kubesim.engine.internal.compare.ClusterState;
import dev.kubesim.engine.internal.compare.ResourceState;
import dev.kubesim.engine.internal.draw.SchemaValues;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What an exploration begins with: the objects that a scenario makes, and what the operator does with them. */
final class Start {
  /** More of one kind would only make every run slower. */
  private static final int MOST_OF_A_KIND = 2;

  private final Scenario scenario;
  private final Probes probes;
  private final Admission admission;
  private final List<Resource> setUp = new ArrayList<>();
  private final List<Resource> made = new ArrayList<>();
  private final List<Resource> resources = new ArrayList<>();
  private final Optional<ClusterState> state;

  Start(Scenario scenario, Probes probes) {
    this.scenario = scenario;
    this.probes = probes;
    List<JsonObject> ofSteps = scenario.steps().stream().flatMap(Start::manifestsOf).toList();
    List<JsonObject> ofSetUp = scenario.setup().stream().map(Manifest::object).toList();
    admission = new Admission(Stream.concat(ofSetUp.stream(), ofSteps.stream()).toList());
    ofSetUp.forEach(object -> resourceOf(object).ifPresent(setUp::add));
    for (Resource next : ofSteps.stream().flatMap(object -> resourceOf(object).stream()).toList()) {
      if (Stream.concat(setUp.stream(), made.stream()).noneMatch(it -> it.id().is(next.id()))) {
        made.add(next);
      }
    }
    state = probes.stateAfter(new Script(this).install().trial(0).scenario());
    state.ifPresent(this::findResources);
  }

  private static Stream<JsonObject> manifestsOf(Step step) {
    return switch (step) {
      case Step.Apply apply -> placed(apply.manifests(), apply.namespace());
      case Step.Create create -> placed(create.manifests(), create.namespace());
      case Step.Install install -> placed(install.manifests(), install.namespace());
      default -> Stream.empty();
    };
  }

  private static Stream<JsonObject> placed(List<Manifest> manifests, Optional<String> namespace) {
    return manifests.stream().map(Manifest::object).map(object -> Metadata.namespace(object).isEmpty()
        ? object.withPath(Json.of(namespace.orElse("default")), "metadata", "namespace")
        : object);
  }

  private Optional<Resource> resourceOf(JsonObject object) {
    String namespace = Metadata.namespace(object).isEmpty() ? "default" : Metadata.namespace(object);
    return admission.typeOf(object).filter(_ -> !Metadata.name(object).isEmpty())
        .map(type -> new Resource(type, object.with("metadata",
            object.object("metadata").withOptional("namespace", type.namespaced() ? Json.of(namespace) : null))));
  }

  /** Those that were reconciled; where no reconcile can be seen, the custom ones that were read, or else any. */
  private void findResources(ClusterState seen) {
    List<Resource> all = Stream.concat(setUp.stream().filter(this::isCustom), made.stream())
        .filter(it -> seen.isKindRead(it.type()) && seen.resource(it.id()).isPresent()).toList();
    List<Resource> found =
        all.stream().filter(it -> seen.resource(it.id()).filter(ResourceState::reconciled).isPresent()).toList();
    found = found.isEmpty() ? all.stream().filter(this::isCustom).toList() : found;
    for (Resource resource : found.isEmpty() ? all : found) {
      if (setUp.remove(resource)) {
        made.add(resources.size(), resource);
      }
      if (resources.stream().filter(it -> it.type().equals(resource.type())).count() < MOST_OF_A_KIND) {
        resources.add(resource);
      } else if (resources.stream().noneMatch(it -> it.names(resource.name()))) {
        made.remove(resource);
      }
    }
  }

  Scenario scenario() {
    return scenario;
  }

  Probes probes() {
    return probes;
  }

  Admission admission() {
    return admission;
  }

  boolean works() {
    return whyNotWorking().isEmpty();
  }

  /** Empty if there is something to vary. */
  String whyNotWorking() {
    if (state.isEmpty()) {
      return "creating its objects, with no other step, was refused or never came to rest";
    }
    if (subjects().isEmpty()) {
      return "it makes no object that a controller of yours serves";
    }
    boolean allFail =
        subjects().stream().allMatch(it -> state().resource(it.id()).filter(ResourceState::isFailing).isPresent());
    return allFail && state().children().isEmpty() ? "the controllers fail on a plain install" : "";
  }

  ClusterState state() {
    return state.orElseThrow();
  }

  /** What a plain install creates, in order. */
  List<Resource> made() {
    return made;
  }

  /** The objects that the operator is there to serve. */
  List<Resource> resources() {
    return resources;
  }

  /** The first of each kind, but for those that the scenario means to fail. */
  List<Resource> subjects() {
    Set<ResourceType> kinds = new HashSet<>();
    return resources.stream().filter(it -> scenario.expectFailing().stream().noneMatch(entry -> admission
        .typeOf(entry.split("/", -1)[0]).filter(it.type()::sameResource).isPresent()
        && (!entry.contains("/") || entry.endsWith("/" + it.name())))).filter(it -> kinds.add(it.type())).toList();
  }

  /** The scenario's set-up, without any resource. */
  List<Manifest> setup() {
    return scenario.setup().stream().filter(manifest -> resourceOf(manifest.object())
        .filter(it -> !setUp.contains(it)).isEmpty()).toList();
  }

  /** The objects beside a resource that it may need, and that the operator does not serve. */
  List<Resource> inputs(Resource resource) {
    return Stream.concat(setUp.stream(), made.stream())
        .filter(it -> !resources.contains(it) && (!it.type().namespaced() || !resource.type().namespaced()
            || it.namespace().equals(resource.namespace()) || resource.names(it.namespace())))
        .filter(it -> isCustom(it) || it.type().kind().matches("Secret|ConfigMap|PersistentVolumeClaim")
            || (it.type().kind().matches("ServiceAccount|Service") && resource.names(it.name())))
        .toList();
  }

  /** The resource's children after a plain install, and those that have no owner. */
  List<Child> children(Resource resource) {
    return state().children().values().stream()
        .filter(child -> child.forResource() && child.owner().map(resource.id()::is).orElse(true)).toList();
  }

  /** For an object whose kind is known, and whose namespace is written out. */
  Resource resourceFor(JsonObject object) {
    return new Resource(admission.typeOf(object).orElseThrow(), object);
  }

  /** After a plain install. */
  boolean hasFinalizer(Resource resource) {
    return state().resource(resource.id()).filter(it -> !Metadata.finalizers(it.object()).isEmpty()).isPresent();
  }

  boolean isCustom(Resource resource) {
    return definitionOf(resource).isPresent();
  }

  JsonObject schemaOf(Resource resource) {
    return definitionOf(resource).map(it -> SchemaValues.specOf(it, resource.type().version()))
        .orElse(JsonObject.EMPTY);
  }

  private Optional<JsonObject> definitionOf(Resource resource) {
    String name = resource.type().plural() + "." + resource.type().group();
    return Stream.concat(setUp.stream(), made.stream())
        .filter(it -> it.type().kind().equals("CustomResourceDefinition") && it.name().equals(name))
        .map(Resource::object).findFirst();
  }

  /** Every single change of a spec that a resource of this kind has, valid or not. */
  List<SpecEdit> edits(Resource resource, JsonObject spec) {
    List<String> ownLabels = children(resource).stream()
        .flatMap(child -> child.object().object("spec").object("selector").object("matchLabels").names().stream())
        .distinct().limit(1).toList();
    return SpecEdits.of(spec, schemaOf(resource),
        inputs(resource).stream().filter(Resource::hasData).map(Resource::object).toList(),
        ownLabels);
  }

  boolean accepts(Resource resource, JsonObject from, JsonObject to) {
    return !from.equals(to) && admission.accepts(resource.type(), resource.object(), from, to);
  }
}
