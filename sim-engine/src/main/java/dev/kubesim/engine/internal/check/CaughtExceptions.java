package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.LostEvent;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds exceptions that were caught outside any reconcile that can be seen: by fabric8, or by a loop of the user's. */
final class CaughtExceptions implements Checker {
  /** The first line of a stack trace. */
  private static final Pattern EXCEPTION = Pattern.compile("^(\\w+\\.)+\\w*(Exception|Error)(: .*)?$");

  private final WorldView world;
  private final Notes notes;
  private final Inventory inventory;
  private final List<Replica> replicas;
  private final ExpectedFailures expected;
  /** For each process, when it last changed an object. */
  private final Map<String, Long> lastWriteNanos = new HashMap<>();
  private final Set<String> reconciling = new HashSet<>();
  private boolean faulted;

  CaughtExceptions(WorldView world, Notes notes, Inventory inventory, List<Replica> replicas,
      ExpectedFailures expected) {
    this.world = world;
    this.notes = notes;
    this.inventory = inventory;
    this.replicas = replicas;
    this.expected = expected;
  }

  @Override
  public Scope scope() {
    return Recovery.SCOPE;
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    faulted |= entry.event() instanceof Event.Faulted;
    if (entry.event() instanceof Event.ReconcileStarted(Work work)) {
      reconciling.add(work.actor().name());
    } else if (entry.event() instanceof Event.Served served && served.work().actor().underTest()
        && served.revisions().stream().anyMatch(revision -> !Kinds.isBackground(revision.type()))) {
      lastWriteNanos.put(served.work().actor().name(), entry.nanos());
    }
    return Judgement.HOLDS;
  }

  /** A handler may stumble over an object of a built-in kind that is none of its business. */
  @Override
  public Judgement whenSettled() {
    for (Instance instance : replicas.stream().flatMap(replica -> replica.instance().stream()).toList()) {
      for (LostEvent lost : instance.lostEvents()) {
        Inventory.Item item = inventory.find(lost.uid()).filter(it -> Unused.isCustom(world, it.type())).orElse(null);
        if (item != null && !expected.excuse(item.type().kind(), Metadata.name(item.object()))) {
          return new Judgement.UndecidedUntilLimit(Violation.atTheEnd(BuiltinCheck.RECOVERS,
              "the last event about " + item + " to be handled", "a handler in " + instance.actor().name() + " threw",
              Compared.object(item.type(), item.object(), Compared.ANY_FIELD))
              .because("the handler failed with " + lost.error() + ", and fabric8 does not send an event again.",
                  "handle that error, and retry from a queue of your own. "
                      + ExpectedFailures.howToExpect(item.type().kind(), Metadata.name(item.object()))));
        }
      }
    }
    return Judgement.HOLDS;
  }

  /** A log proves nothing, so it gives only a warning, and only where no fault explains it. */
  @Override
  public void afterRun(Outcome outcome) {
    if (faulted || reconciling.containsAll(lastWriteNanos.keySet()) || !world.scenario().expectFailing().isEmpty()) {
      return;
    }
    Set<String> warned = new HashSet<>(reconciling);
    for (Failure.Line line : world.logs().lines().reversed()) {
      if (line.time().toNanos() > lastWriteNanos.getOrDefault(line.who(), Long.MAX_VALUE)
          + Duration.ofSeconds(1).toNanos()
          && EXCEPTION.matcher(line.what()).matches() && warned.add(line.who())) {
        notes.warn("a controller logged an exception after its last write, and may not have recovered: "
            + Phrases.shortened(line.what()));
      }
    }
  }
}
