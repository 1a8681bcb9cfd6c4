package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.internal.secret.Mask;
import dev.kubesim.engine.internal.secret.Redaction;
import dev.kubesim.engine.internal.secret.SecretValues;
import dev.kubesim.engine.result.SavedScenario;
import dev.kubesim.engine.result.Sighting;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a search gives its caller passes here. A worker has masked what it knew of; this covers what the search says
 * itself, the last output of a worker that died, and values that one run showed to be secret and another did not.
 */
public final class SecretGuard {
  private final SecretValues ofScenario;
  private final Set<String> learnt = new HashSet<>();

  public SecretGuard(Scenario scenario) {
    ofScenario = SecretValues.in(ScenarioFiles.toDocument(scenario));
  }

  public WorkerReply.Ran pass(WorkerReply.Ran ran) {
    learnt.addAll(ran.secrets());
    return switch (ran.result().verdict()) {
      case Verdict.Held _ -> ran;
      case Verdict.Inconclusive verdict -> ran.with(mask().everywhereIn(verdict));
      case Verdict.Violated(var failure) -> ran.secrets().containsAll(learnt)
          ? ran
          : ran.with(new Verdict.Violated(mask().everywhereIn(failure).savedAs(saved())));
    };
  }

  public Sighting pass(WorkerReply.Confirmed confirmed) {
    return ofScenario.mask(Stream.concat(learnt.stream(), confirmed.secrets().stream()).collect(Collectors.toSet()))
        .everywhereIn(confirmed.failure());
  }

  /** As {@link #pass(WorkerReply.Ran)}, for a failure that was saved with a scenario of its own. */
  public WorkerReply.Ran passKeepingItsScenario(WorkerReply.Ran ran) {
    learnt.addAll(ran.secrets());
    return ran.result().verdict() instanceof Verdict.Violated(var failure) && failure.saved() != null
        ? ran.with(new Verdict.Violated(mask().everywhereIn(failure).savedAs(failure.saved())))
        : pass(ran);
  }

  /** Masks what some work gives, or the mistake that it finds. */
  public <T> T masking(Supplier<T> work) {
    try {
      T result = work.get();
      return mask().everywhereIn(result);
    } catch (BadScenarioException e) {
      throw mask().apply(e);
    }
  }

  /** The scenario, without any value that is known by now to be secret. */
  public SavedScenario saved() {
    return Redaction.of(ofScenario, learnt);
  }

  private Mask mask() {
    return ofScenario.mask(learnt);
  }
}
