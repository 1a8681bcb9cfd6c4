package dev.kubesim.engine.internal.explain;

import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.result.Failure;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;

/**
 * All that a trace alone says of a failure, with Secrets masked.
 *
 * @param cause empty unless the slice shows one
 */
record Account(Slice slice, Optional<Failure.Staleness> staleness, Optional<Failure.Hint> cause) {
  /** {@code runSameCode} says whether two processes are of one release of a controller. */
  static Account of(Trace trace, Witness witness, UnaryOperator<String> mask, BiPredicate<Actor, Actor> runSameCode) {
    RunIndex run = new RunIndex(trace);
    Evidence evidence = Slicer.slice(run, witness);
    List<List<Clue>> lines = Story.lines(run, evidence);
    List<Clue> told = lines.stream().flatMap(List::stream).toList();
    StoryNames names = new StoryNames(run, told);
    StoryWording wording = new StoryWording(run, names, new FieldPhrases(witness.compared(), mask), mask);
    return new Account(new Slice(lines.stream().map(wording::step).toList()), StaleViews.of(run, evidence, told, mask),
        new Diagnosis(run, evidence, names, wording, runSameCode).cause()
            .map(hint -> new Failure.Hint(mask.apply(hint.likelyCause()), mask.apply(hint.usualFix()))));
  }
}
