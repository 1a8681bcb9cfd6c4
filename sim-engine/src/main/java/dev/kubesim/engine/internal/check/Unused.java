package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.PodRule;
import dev.kubesim.engine.internal.format.Nearest;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Miss;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Notes the parts of a scenario that had no effect: objects that no controller saw, and Pod rules that fit nothing. */
final class Unused implements Checker {
  private final WorldView world;
  private final Notes notes;
  private final List<Revision> made = new ArrayList<>();
  private final Set<String> setUp = new HashSet<>();
  /** What the controllers under test asked for, and were given. */
  private final Set<RequestTarget> requests = new HashSet<>();
  private final Set<String> reconciledKinds = new HashSet<>();
  private final Set<String> reconciled = new HashSet<>();

  Unused(WorldView world, Notes notes) {
    this.world = world;
    this.notes = notes;
  }

  @Override
  public Scope scope() {
    return Scope.of();
  }

  @Override
  public Judgement atEnd() {
    if (Sight.USERS_CONTROLLER.isIn(world)) {
      List<Trace.Entry> entries = world.trace().entries();
      for (int i = 0; i < entries.size(); i++) {
        read(entries.get(i).event(), world.trace().isSetUp(i));
      }
      made.forEach(this::noteObject);
    }
    List<PodRule> rules = world.scenario().cluster().pods();
    for (int i = 0; i < rules.size(); i++) {
      noteRule("cluster.pods[" + i + "]", rules.get(i));
    }
    return Judgement.HOLDS;
  }

  private void read(Event event, boolean isSetUp) {
    if (event instanceof Event.Stepped) {
      for (Revision revision : event.revisions()) {
        if (revision.before() == null && !revision.object().object("metadata").has("generateName")) {
          made.add(revision);
          if (isSetUp) {
            setUp.add(Metadata.uid(revision.object()));
          }
        }
      }
    } else if (event instanceof Event.Served served && served.work().actor().underTest()
        && served.refusal().isEmpty()) {
      served.target().ifPresent(requests::add);
    } else if (event instanceof Event.ReconcileStarted(Work work)) {
      work.subject().ifPresent(subject -> {
        reconciledKinds.add(subject.kind());
        reconciled.add(subject.uid());
      });
    }
  }

  /** Other kinds, and a set-up's objects of a kind that nobody asks for, may be there for the cluster's sake. */
  private void noteObject(Revision creation) {
    ResourceType type = creation.type();
    JsonObject object = creation.object();
    List<RequestTarget> ofKind = requests.stream()
        .filter(target -> target.plural().equals(type.plural()) && target.group().equals(type.group())).toList();
    boolean isReconciledKind = reconciledKinds.contains(type.kind());
    if (!isReconciledKind && (!isCustom(world, type) || (ofKind.isEmpty() && setUp.contains(Metadata.uid(object))))) {
      return;
    }
    String name = type.kind() + " " + ObjectKey.of(object);
    if (reconciled.contains(Metadata.uid(object))) {
      notes.note(name, Miss.NONE);
    } else if (world.history().states(type).filter(state -> Metadata.uid(state).equals(Metadata.uid(object)))
        .noneMatch(state -> ofKind.stream().anyMatch(target -> covers(target, state)))) {
      notes.note(name, Miss.warning("no controller ever saw " + name + ": " + whatTheyRead(type, ofKind)));
    } else if (!isReconciledKind) {
      notes.note(name, Miss.NONE);
    } else if (world.server().object(type, ObjectKey.of(object)).isPresent()) {
      notes.note(name, Miss.warning(name + " was never reconciled, though a controller was sent it"));
    }
  }

  static boolean isCustom(WorldView world, ResourceType type) {
    ResourceType definitions =
        world.server().findType("apiextensions.k8s.io/v1", "CustomResourceDefinition").orElseThrow();
    return world.server().object(definitions, new ObjectKey("", type.plural() + "." + type.group())).isPresent();
  }

  private static boolean covers(RequestTarget target, JsonObject object) {
    return (target.namespace().isEmpty() || target.namespace().equals(Metadata.namespace(object)))
        && (target.name().isEmpty() || target.name().equals(Metadata.name(object)))
        && LabelSelector.parse(target.query().getOrDefault("labelSelector", "")).matches(Metadata.labels(object));
  }

  private static String whatTheyRead(ResourceType type, List<RequestTarget> targets) {
    List<String> scopes = new ArrayList<>();
    for (RequestTarget target : targets) {
      String selector = target.query().getOrDefault("labelSelector", "");
      if (target.name().isEmpty()) {
        scopes.add(((target.namespace().isEmpty() ? "" : "in " + target.namespace())
            + (selector.isEmpty() ? "" : " with " + selector)).strip());
      }
    }
    Collections.sort(scopes);
    return scopes.isEmpty()
        ? "none lists or watches " + Phrases.plural(type.kind())
        : "they watch " + Phrases.plural(type.kind()) + " only " + Phrases.names(scopes);
  }

  private void noteRule(String name, PodRule rule) {
    List<JsonObject> pods = world.history().states(world.server().findType("v1", "Pod").orElseThrow()).toList();
    if (pods.stream().anyMatch(pod -> images(pod).anyMatch(image -> rule.matches(pod, image)))) {
      notes.note(name, Miss.NONE);
      return;
    }
    boolean imageFits =
        pods.stream().anyMatch(pod -> images(pod).anyMatch(image -> rule.withSelector("").matches(pod, image)));
    String part = imageFits || rule.image().isEmpty()
        ? "no Pod that it could be about had the labels \"" + rule.selector() + "\""
            + Nearest.named(rule.selector().toString(),
                pods.stream().map(Metadata::labels).flatMap(ObjectSelection::pairs))
        : "no container had the image \"" + rule.image() + "\""
            + Nearest.named(rule.image(), pods.stream().flatMap(Unused::images));
    notes.note(name, Miss.warning("the rule " + name + " never applied: " + part));
  }

  private static Stream<String> images(JsonObject pod) {
    return Stream.of("containers", "initContainers").flatMap(list -> pod.object("spec").array(list).objects().stream())
        .map(container -> container.text("image"));
  }
}
