package dev.kubesim.junit.internal;

import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whether one simulation has been run as it now stands, and whether the test got to hear of a failure. */
public final class RunRecord {
  private static final ThreadLocal<@Nullable List<RunRecord>> OF_THIS_TEST = new ThreadLocal<>();
  /** The methods of assertion libraries that take code which is expected to throw. */
  private static final Pattern EXPECTING = Pattern.compile("assertThrows.*|assertThat(ThrownBy|Code)|thenThrownBy"
      + "|catch(Throwable|Exception).*|isThrownBy|assertFails.*|shouldThrow.*");

  private final Origin made = TestCode.origin();
  private boolean watched;
  private boolean ran;
  private @Nullable Origin addedLater;
  private @Nullable Throwable unheard;

  public RunRecord() {
    List<RunRecord> others = OF_THIS_TEST.get();
    if (others != null) {
      others.add(this);
      watched = true;
    }
  }

  /** A part of a test. */
  @FunctionalInterface
  interface Part<T, E extends Throwable> {
    T run() throws E;
  }

  /** Adds to {@code records} those of the simulations that {@code part} makes. */
  static <T, E extends Throwable> T watching(List<RunRecord> records, Part<T, E> part) throws E {
    List<RunRecord> outer = OF_THIS_TEST.get();
    OF_THIS_TEST.set(records);
    try {
      return part.run();
    } finally {
      OF_THIS_TEST.set(outer);
    }
  }

  /** Outside a {@code @SimTest}, nothing can see to it that another run follows. */
  public synchronized void changed() {
    if (ran && addedLater == null) {
      addedLater = TestCode.origin();
      if (!watched) {
        throw new BadScenarioException(addedLater,
            "this comes after run(), and would never be run; put it before, or make a new Simulation");
      }
    }
  }

  public synchronized ScenarioResult run(Supplier<ScenarioResult> run) {
    ran = true;
    addedLater = null;
    boolean expected = StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> EXPECTING.matcher(frame.getMethodName()).matches()));
    try {
      return run.get();
    } catch (AssertionError failure) {
      if (expected || !watched) {
        throw failure;
      }
      Failed watchedFailure = new Failed(failure);
      unheard = watchedFailure;
      throw watchedFailure;
    } catch (RuntimeException mistake) {
      unheard = expected ? unheard : mistake;
      throw mistake;
    }
  }

  /** For a test that has ended with no failure. */
  synchronized void requireProof() {
    if (!ran) {
      throw new AssertionError("this test proved nothing: it must take a Simulation, and end with run()"
          + (made.line() == 0 ? "" : "; the one made at " + made + " was never run"));
    }
    if (addedLater != null) {
      throw new AssertionError(addedLater + ": this comes after run(), and was never run; end the test with run()");
    }
    if (unheard != null && !(unheard instanceof Failed failed && failed.read)) {
      throw new AssertionError(
          "run() failed, and the test swallowed the failure; if it is expected, use assertThrows:\n"
              + unheard.getMessage(),
          unheard);
    }
  }

  /** A test that catches this and reads its message has expected it. One that only prints it has not. */
  private static final class Failed extends AssertionError {
    private static final long serialVersionUID = 1;

    private volatile boolean read;

    Failed(AssertionError failure) {
      super(failure.getMessage(), failure.getCause());
    }

    @Override
    public @Nullable String getMessage() {
      read = true;
      return super.getMessage();
    }

    @Override
    public @Nullable String getLocalizedMessage() {
      return super.getMessage();
    }
  }
}
