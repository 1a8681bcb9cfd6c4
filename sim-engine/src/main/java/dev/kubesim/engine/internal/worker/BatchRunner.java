package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.internal.explore.TrialRunner;
import dev.kubesim.engine.internal.fault.FaultPlanner;
import dev.kubesim.engine.internal.jvm.JvmHost;
import dev.kubesim.engine.internal.run.HostFactory;
import dev.kubesim.engine.internal.search.Attempt;
import dev.kubesim.engine.internal.search.DroppedSteps;
import dev.kubesim.engine.internal.search.Explorer;
import dev.kubesim.engine.internal.search.Investigation;
import dev.kubesim.engine.internal.search.Neighbours;
import dev.kubesim.engine.internal.search.Onlooker;
import dev.kubesim.engine.internal.secret.Redaction;
import dev.kubesim.engine.internal.secret.Restoration;
import dev.kubesim.engine.internal.secret.SecretValues;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Recording;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.SavedScenario;
import dev.kubesim.engine.result.Sighting;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Runs batches of one job, inside a worker. */
final class BatchRunner implements Onlooker {
  private final Scenario scenario;
  private final List<Path> classpath;
  private final HostFactory hosts;
  private final Investigation investigation;
  private final LongConsumer begins;
  private final Consumer<WorkerReply> replies;
  private final BooleanSupplier isWanted;
  private Instant shrinkingDeadline = Instant.MAX;
  private boolean shrinkingWasCut;
  private volatile boolean explaining;
  private @Nullable TrialRunner trials;
  private int exploration;

  /** {@code begins} is told each run's seed beforehand. A block ends early unless it {@code isWanted}. */
  BatchRunner(Job job, LongConsumer begins, Consumer<WorkerReply> replies, BooleanSupplier isWanted) {
    this.scenario = job.scenario();
    this.classpath = job.classpath().stream().map(Path::of).toList();
    this.hosts = JvmHost.factory(scenario, classpath);
    this.investigation = new Investigation(scenario, hosts);
    this.begins = begins;
    this.replies = replies;
    this.isWanted = isWanted;
    investigation.watchedBy(this);
  }

  @Override
  public void confirmed(Sighting failure) {
    replies.accept(new WorkerReply.Confirmed(failure, Set.of()));
  }

  @Override
  public boolean stillWaits() {
    shrinkingWasCut |= isLate(shrinkingDeadline);
    return !shrinkingWasCut;
  }

  @Override
  public void explaining(boolean underWay) {
    explaining = underWay;
  }

  /** Any thread may ask. */
  boolean isExplaining() {
    return explaining;
  }

  private boolean isLate(Instant limit) {
    return !isWanted.getAsBoolean() || Instant.now().isAfter(limit);
  }

  void run(Batch batch) {
    shrinkingDeadline = batch instanceof Batch.Block block ? block.deadline() : Instant.MAX;
    shrinkingWasCut = false;
    switch (batch) {
      case Batch.OnePlan one -> judge(one.plan(), false);
      case Batch.Saved saved -> run(saved);
      case Batch.Seeds seeds -> {
        for (long seed : seeds.seeds()) {
          if (!judge(FaultPlanner.plan(scenario, seed), true).held()) {
            break;
          }
        }
      }
      case Batch.Block block -> run(block);
      case Batch.Trials block -> run(block);
      case Batch.Look look -> replies.accept(new WorkerReply.Seen(investigation.look(look.plan(), look.event())));
    }
  }

  private WorkerReply.Ran judge(Plan plan, boolean shrink) {
    begins.accept(plan.seed());
    return reply(investigation.judge(plan, shrink, Map.of()), false);
  }

  private WorkerReply.Ran reply(Attempt attempt, boolean aimed) {
    return reply(scenario, attempt, aimed);
  }

  private WorkerReply.Ran reply(Scenario of, Attempt attempt, boolean aimed) {
    WorkerReply.Ran ran =
        new WorkerReply.Ran(attempt.result(), attempt.group(), aimed, attempt.course().behaviours(), attempt.secrets());
    if (attempt.result().verdict() instanceof Verdict.Violated(Failure failure)
        && !failure.recording().equals(Recording.NONE)) {
      ran = ran.with(new Verdict.Violated(failure.savedAs(saved(of, failure, attempt.secrets()))));
    }
    if (shrinkingWasCut) {
      RunResult result = ran.result();
      ran = ran.with(new RunResult(result.seed(), result.verdict(), result.traceDigest(), result.coverage()
          .warning("the budget ran out while a failure was being shrunk, so a smaller case may show it too")));
    }
    replies.accept(ran);
    return ran;
  }

  /** Tries the failure with stand-ins, so that its replay can tell whether it needs the real values. */
  private SavedScenario saved(Scenario of, Failure failure, Set<String> secrets) {
    SavedScenario saved = Redaction.of(SecretValues.in(ScenarioFiles.toDocument(of)), secrets);
    if (saved.withheld().isEmpty()) {
      return saved;
    }
    try {
      Scenario other = ScenarioFiles.fromDocument(Restoration.withStandIns(saved), scenario.origin().file());
      RunResult again =
          new Investigation(other, JvmHost.factory(other, classpath)).judge(failure.plan(), false, Map.of()).result();
      // The same check may break for a new reason, such as a password that is now wrong. Then the trace differs.
      return new SavedScenario(saved.document(), saved.withheld(), again.traceDigest().equals(failure.traceDigest())
          && again.verdict() instanceof Verdict.Violated(Failure same) && same.check().equals(failure.check()));
    } catch (BadScenarioException needsTheRealValues) {
      return saved;
    }
  }

  private void run(Batch.Saved saved) {
    Neighbours neighbours = new Neighbours(scenario, saved.plan());
    WorkerReply.Ran ran = judgeShrunk(saved.plan(), false);
    for (int i = 0; i < saved.around() && !(ran.result().verdict() instanceof Verdict.Violated); i++) {
      Plan plan = neighbours.plan(i);
      ran = judgeShrunk(plan, plan.faults().size() > 2 * saved.plan().faults().size());
    }
  }

  /** What may be due to a step that shrinking dropped is tried again, with that step put back. */
  private WorkerReply.Ran judgeShrunk(Plan plan, boolean shrink) {
    Plan whole = DroppedSteps.restored(scenario, plan);
    if (!whole.equals(plan)) {
      begins.accept(plan.seed());
      try {
        Attempt attempt = investigation.judge(plan, false, Map.of());
        if (DroppedSteps.cannotExplain(attempt.result().verdict())) {
          return reply(attempt, false);
        }
      } catch (BadScenarioException stepRefused) {
        // If that is the scenario's own mistake, the whole plan meets it too.
      }
    }
    return judge(whole, shrink);
  }

  private void run(Batch.Block block) {
    Explorer explorer = new Explorer(scenario, block.searchSeed(), block.aimed());
    Map<String, Verdict> explained = new HashMap<>();
    int failures = 0;
    for (long run = block.first(); run < block.first() + block.runs() && failures < block.mostFailures(); run++) {
      if (run > 0 && isLate(block.deadline())) {
        return;
      }
      Explorer.Pick pick = explorer.pick(run);
      begins.accept(pick.plan().seed());
      Attempt attempt = investigation.judge(pick.plan(), true, explained);
      reply(attempt, pick.isAimed());
      switch (attempt.result().verdict()) {
        case Verdict.Inconclusive _ -> {
          return;
        }
        case Verdict.Violated violated -> {
          explained.putIfAbsent(attempt.group(), new Verdict.Violated(violated.failure().withoutRecording()));
          failures++;
        }
        case Verdict.Held _ -> explorer.learn(pick, attempt.course());
      }
    }
  }

  /** What the worker has learnt is kept from block to block, and forgotten when an exploration begins again. */
  private void run(Batch.Trials batch) {
    if (batch.block() > 0 && isLate(batch.deadline())) {
      return;
    }
    if (trials == null || batch.exploration() != exploration) {
      exploration = batch.exploration();
      trials = new TrialRunner(scenario, hosts, batch.searchSeed(), batch.accepted());
      trials.watchedBy(new Onlooker.Patient(this::explaining));
    }
    IntFunction<TrialRunner.Made> runs = trials.block(batch.block()).orElse(null);
    for (int i = 0; runs != null && i < batch.runs() && (batch.block() + i == 0 || !isLate(batch.deadline())); i++) {
      begins.accept(batch.searchSeed());
      TrialRunner.Made made = runs.apply(i);
      reply(made.scenario(), made.attempt(), false);
    }
  }
}
