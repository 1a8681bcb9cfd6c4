package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.Child;
import dev.kubesim.engine.internal.compare.ClusterState;
import dev.kubesim.engine.internal.compare.Excuses;
import dev.kubesim.engine.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The trials that vary a spec: each edit there and back again, and each spec from its creation to its deletion. */
final class SpecTrials {
  /** Of every three trials, two are edits. */
  private static final int ROUND = 3;
  /** But this many of the likeliest edits get both kinds of trial at once. */
  private static final int EVEN = 12;
  /** After this many edits of one field comes the one that adds many. */
  private static final int ALONE = 2;

  private final Start start;
  private final List<EditQueue> queues;
  private final List<Supplier<Script>> scripts = new ArrayList<>();
  private int edited;
  private int installed;

  SpecTrials(Start start, List<EditQueue> queues) {
    this.start = start;
    this.queues = queues;
  }

  /** Counted from 0; empty past the last. */
  Optional<Supplier<Script>> get(int index) {
    boolean more = true;
    while (scripts.size() <= index && more) {
      int before = scripts.size();
      for (int i = 1; i < (edited < EVEN ? 2 : ROUND); i++) {
        addForEach(edited++, this::thereAndBack);
      }
      addForEach(installed++, this::wholeLife);
      more = scripts.size() > before;
      if (installed == ALONE) {
        queues.forEach(queue -> queue.fullest().ifPresent(edit -> {
          scripts.add(() -> thereAndBack(queue.resource(), edit));
          scripts.add(() -> wholeLife(queue.resource(), edit));
        }));
      }
    }
    return index < scripts.size() ? Optional.of(scripts.get(index)) : Optional.empty();
  }

  private void addForEach(int index, BiFunction<Resource, SpecEdit, Script> writer) {
    for (EditQueue queue : queues) {
      queue.get(index).ifPresent(edit -> scripts.add(() -> writer.apply(queue.resource(), edit)));
    }
  }

  /** Installs the resource with the spec that an edit begins with. */
  static Script beginning(Start start, Resource resource, SpecEdit edit) {
    Script script = new Script(start);
    return edit.from().equals(resource.spec())
        ? script.install()
        : script.given(Variation.Kind.OTHER_SPEC).install(resource, resource.withSpec(edit.from()));
  }

  private Script thereAndBack(Resource resource, SpecEdit edit) {
    Script script = beginning(start, resource, edit).edit(resource, edit).judge(resource, edit.sense());
    if (start.accepts(resource, edit.to(), edit.from())) {
      script.vary(Variation.Kind.GO_BACK).respec(resource, edit.to(), edit.from()).judge(resource,
          senseBefore(resource, edit));
      if (edit.from().equals(resource.spec()) && edit.input().isEmpty() && edit.mayAddOrDropChildren()) {
        addStrangers(script, resource, edit);
      }
    }
    return script;
  }

  private static Candidate.Sense senseBefore(Resource resource, SpecEdit edit) {
    return edit.from().equals(resource.spec()) ? Candidate.Sense.MEANINGFUL : edit.sense();
  }

  /** The edit is undone by a process that never made what it asked for, and is then made again. */
  private Script wholeLife(Resource resource, SpecEdit edit) {
    Resource other = resource.withSpec(edit.to());
    Script script = new Script(start).given(Variation.Kind.OTHER_SPEC).makeInput(edit).install(resource, other);
    script.served(resource, edit.sense()).restartAtRest();
    if (!Autoscaling.addIfAskedFor(start, other, script) && start.accepts(resource, edit.to(), edit.from())) {
      script.vary(Variation.Kind.GO_BACK).respec(resource, edit.to(), edit.from())
          .judge(resource, senseBefore(resource, edit)).edit(resource, edit).judge(resource, edit.sense());
    }
    return Excuses.HANDS_OFF.matcher(edit.field()).find()
        ? script
        : script.vary(Variation.Kind.DELETE).deleteAll().fresh(resource);
  }

  /**
   * Where the spec asks for no such child, a user may make an object of that name, as with an Ingress of their own.
   * The script has installed the resource, and leaves it with the spec that the edit begins with.
   */
  private void addStrangers(Script script, Resource resource, SpecEdit edit) {
    Resource other = resource.withSpec(edit.to());
    Map<String, Child> after = start.probes().stateAfter(new Script(start).install(resource, other).trial(0).scenario())
        .<Map<String, Child>>map(ClusterState::children).orElse(Map.of());
    Map<String, Child> before = start.state().children();
    List<Resource> unwanted = strangers(after, before);
    if (unwanted.isEmpty() && !after.isEmpty() && !strangers(before, after).isEmpty()) {
      unwanted = strangers(before, after);
      script.edit(resource, edit).settle();
    }
    if (!unwanted.isEmpty()) {
      script.vary(Variation.Kind.STRANGER).create(unwanted).add(Step.Restart::new).then().fresh(resource);
    }
  }

  /** Copies, with no mark of the operator's, of the children that one install has and the other lacks. */
  private static List<Resource> strangers(Map<String, Child> one, Map<String, Child> other) {
    List<Resource> copies = new ArrayList<>();
    one.forEach((name, child) -> {
      if (!other.containsKey(name) && child.owner().isPresent() && !child.hasGeneratedName()
          && child.kind().matches("Ingress|ConfigMap|ServiceAccount|NetworkPolicy|PodDisruptionBudget")) {
        JsonObject metadata = child.object().object("metadata");
        copies.add(new Resource(child.type(), child.object().without("status").with("metadata",
            metadata.map((key, value) -> key.matches("name|namespace") ? value : null))));
      }
    });
    return copies;
  }
}
