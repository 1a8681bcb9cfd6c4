package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.result.Sighting;
import java.util.function.Consumer;

/** Whoever waits for a verdict, while a failure is being shrunk. */
public interface Onlooker {
  /** Waits for as long as it takes, and hears only when a failure is being put into words. */
  record Patient(Consumer<Boolean> onExplaining) implements Onlooker {
    /** Hears nothing. */
    public Patient() {
      this(_ -> {});
    }

    @Override
    public void confirmed(Sighting failure) {
      // The verdict will say it.
    }

    @Override
    public boolean stillWaits() {
      return true;
    }

    @Override
    public void explaining(boolean underWay) {
      onExplaining.accept(underWay);
    }
  }

  /** A second run has given the same trace, and shrinking is about to begin. */
  void confirmed(Sighting failure);

  /** Asked before each try at a smaller plan. If not, the smallest so far is reported. */
  boolean stillWaits();

  /** Says when a failure is being put into words. No run moves meanwhile, and with a long trace that takes a while. */
  default void explaining(boolean underWay) {}
}
