package dev.kubesim.engine.internal.explain;

import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Failure;
import java.util.Optional;

/** Explains a broken check from the trace of the run that broke it. */
public final class Narrator {
  /** What is said of a failure that {@link #isUnavoidable}, where it is not reported as the operator's. */
  public static final String UNAVOIDABLE = "a run met a bug of the Java Operator SDK that no operator can avoid: "
      + LibraryBug.DROPS_NAMESAKE.effect();

  private final WorldView world;
  private final Outcome.Broken broken;
  private final Secrets secrets;

  public Narrator(WorldView world, Outcome.Broken broken) {
    this.world = world;
    this.broken = broken;
    this.secrets = new Secrets(world);
  }

  /** Whether a failure fits a library's bug that nothing in the operator could have avoided. */
  public static boolean isUnavoidable(WorldView world, Outcome.Broken broken) {
    return new LibraryBugs(world, broken).isUnavoidable();
  }

  public Failure failure(Plan plan, int plannedFaults) {
    Account account = Account.of(world.trace(), broken.witness(), secrets::mask,
        (one, other) -> world.actors().controllerOf(one).equals(world.actors().controllerOf(other)));
    // A check's own hint is one that it has proved by breaking.
    Optional<Failure.Hint> hint = new LibraryBugs(world, broken).match().or(broken::hint)
        .map(it -> new Failure.Hint(secrets.mask(it.likelyCause()), it.usualFix())).or(account::cause);
    return new Failure(broken.check(), secrets.mask(broken.expected()), secrets.mask(broken.found()),
        secrets.mask(broken.details()), account.slice().lines(), account.staleness().orElse(null), hint.orElse(null),
        new Recorder(world, secrets, account.slice()).record(broken.witness().compared().stream().findFirst()), plan,
        plannedFaults, secrets.digest(),
        null);
  }
}
