package dev.kubesim.engine.internal.explore;

import dev.kubesim.engine.internal.compare.Excuses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The trials that vary a spec: each edit there and back again, and each spec from its creation to its deletion. */
final class SpecTrials {
  /** Of every three trials, two are edits. */
  private static final int ROUND = 3;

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
      for (int i = 1; i < ROUND; i++) {
        addForEach(edited++, this::thereAndBack);
      }
      addForEach(installed++, this::wholeLife);
      more = scripts.size() > before;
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
          edit.from().equals(resource.spec()) ? Candidate.Sense.MEANINGFUL : edit.sense());
    }
    return script;
  }

  private Script wholeLife(Resource resource, SpecEdit edit) {
    Resource other = resource.withSpec(edit.to());
    Script script = new Script(start).given(Variation.Kind.OTHER_SPEC).makeInput(edit).install(resource, other);
    script.served(resource, edit.sense()).restartAtRest();
    Autoscaling.addIfAskedFor(start, other, script);
    return Excuses.HANDS_OFF.matcher(edit.field()).find()
        ? script
        : script.vary(Variation.Kind.DELETE).deleteAll().fresh(resource);
  }
}
