package dev.kubesim.engine.internal.explore;

import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The trials that vary the objects that a resource needs, and that its operator only reads. */
final class InputTrials {
  private static final int MOST_EDITS = 12;

  private final Start start;
  private final EditQueue queue;
  private final Resource resource;
  private final List<Resource> read;
  private final List<Resource> named;

  InputTrials(Start start, EditQueue queue) {
    this.start = start;
    this.queue = queue;
    this.resource = queue.resource();
    this.read = start.inputs(resource).stream()
        .filter(it -> resource.names(it.name()) || start.state().isReadAtWork(it.type().plural(), it.name())).toList();
    this.named = read.stream()
        .filter(it -> resource.names(it.name()) && !it.type().kind().equals("PersistentVolumeClaim")).toList();
  }

  private Script installed() {
    return new Script(start).install();
  }

  private static Script alter(Script script, Resource input) {
    return script.vary(Variation.Kind.ALTER_INPUT).alter(input).settle().restartAtRest();
  }

  List<Script> altered() {
    List<Script> scripts = new ArrayList<>();
    for (Resource input : read) {
      if (input.hasData()) {
        scripts.add(alter(installed(), input).then().fresh(resource));
      } else if (start.isCustom(input)) {
        new EditQueue(start, input).plain(2).forEach(edit -> scripts.add(installed().vary(Variation.Kind.ALTER_INPUT)
            .respec(input, edit.from(), edit.to()).settle().restartAtRest()));
      }
    }
    return scripts;
  }

  /** Manifests are applied in any order, so what a spec names may come after it. */
  List<Script> late() {
    List<Script> scripts = new ArrayList<>();
    for (Resource input : named) {
      Script script = new Script(start).given(Variation.Kind.LATE_INPUT);
      if (!start.made().contains(input)) {
        script.delete(input);
      }
      scripts.add(bringBack(script.create(start.made().stream().filter(it -> !it.equals(input)).toList()), input));
    }
    return scripts;
  }

  private Script bringBack(Script script, Resource input) {
    return script.settle().add(at -> new Step.Wait(Duration.ofMinutes(2), at)).create(input).settle().restartAtRest()
        .then().fresh(resource);
  }

  /** They are deleted in any order too. Where the operator holds one with a finalizer, its deletion only begins. */
  List<Script> deleted() {
    List<Script> scripts = new ArrayList<>();
    for (Resource input : named) {
      scripts.add(installed().vary(Variation.Kind.DELETE_INPUT).deleteWithoutWaiting(input)
          .given(Variation.Kind.DELETE).deleteAll());
      if (!start.hasFinalizer(input)) {
        scripts.add(bringBack(installed().given(Variation.Kind.DELETE_INPUT).delete(input), input));
      }
    }
    return scripts;
  }

  /** Two resources name one object. A change of it has to wake both, and then the one that is left. */
  List<Script> shared() {
    Resource other = resource.named(resource.name() + "-2");
    List<Script> scripts = new ArrayList<>();
    for (Resource input : named) {
      if (input.hasData() && start.admission().accepts(other.type(), other.object())) {
        Script both = alter(installed().given(Variation.Kind.SIBLING).create(other).settle(), input);
        scripts.add(alter(both.vary(Variation.Kind.DELETE).delete(other).settle(), input));
      }
    }
    return scripts;
  }

  /** The spec comes to name another object, which then has to be watched as the first was. */
  List<Script> switched() {
    List<Script> scripts = new ArrayList<>();
    for (SpecEdit edit : queue.plain(MOST_EDITS)) {
      edit.input().map(start::resourceFor).ifPresent(input -> scripts.add(alter(installed().given(edit.kind())
          .makeInput(edit).respec(resource, edit.from(), edit.to()).settle(), input)));
    }
    return scripts;
  }
}
