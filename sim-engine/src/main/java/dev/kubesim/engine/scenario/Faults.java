package dev.kubesim.engine.scenario;

import java.util.List;

/**
 * The faults that runs may draw from.
 *
 * @param kinds in the order of {@link FaultKind}, each once
 * @param named whether the scenario listed them; only then is one that never fired worth a warning
 */
public record Faults(List<FaultKind> kinds, boolean named) {
  public static final Faults DEFAULT_MIX =
      new Faults(List.of(FaultKind.WATCH_DELAY, FaultKind.CONFLICT, FaultKind.CRASH, FaultKind.FAILOVER), false);

  public Faults {
    kinds = kinds.stream().distinct().sorted().toList();
  }
}
