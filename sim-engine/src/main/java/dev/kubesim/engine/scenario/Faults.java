package dev.kubesim.engine.scenario;

import java.util.List;

/**
 * The faults that runs may draw from.
 *
 * @param kinds in the order of {@link FaultKind}, each once
 * @param named whether the scenario listed them
 */
public record Faults(List<FaultKind> kinds, boolean named) {
  public static final Faults DEFAULT_MIX = new Faults(FaultKind.upTo(FaultKind.Mix.DEFAULT), false);
  public static final Faults STANDARD = new Faults(FaultKind.upTo(FaultKind.Mix.STANDARD), true);

  public Faults {
    kinds = kinds.stream().distinct().sorted().toList();
  }

  /** Those that were asked for one by one, and so are worth a warning if they never fire. */
  public List<FaultKind> expected() {
    boolean standard = kinds.containsAll(STANDARD.kinds());
    return kinds.stream().filter(kind -> named && !(standard && STANDARD.kinds().contains(kind))).toList();
  }
}
