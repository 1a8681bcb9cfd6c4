package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A watch event is late, and later ones on that stream queue behind it. */
final class WatchDelay implements WatchFault {
  /** Well below a Lease, so that a late watch alone never costs a leader its place. */
  static final Duration LONGEST = Duration.ofSeconds(5);

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return new Fault.WatchDelay(Draws.atOneOf(40, afterSteps, choices),
        choices.acrossScales(Duration.ofMillis(20), LONGEST));
  }

  @Override
  public Frequency frequency() {
    return Frequency.forEachStep(3);
  }

  @Override
  public String describe(Fault fault, String watch) {
    return "delays " + watch + " by " + Phrases.seconds(fault.duration());
  }

  @Override
  public Interference.Passage strike(Fault fault) {
    return new Interference.Passage(fault.duration(), Interference.Ending.NONE);
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Optional.of(new Fault.WatchDelay(trigger, LONGEST));
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return Stream.of(Draws.TENTH, Draws.SECOND, LONGEST).filter(shorter -> shorter.compareTo(fault.duration()) < 0)
        .<Fault>map(shorter -> new Fault.WatchDelay(fault.trigger(), shorter)).toList();
  }
}
