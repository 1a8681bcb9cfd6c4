package dev.kubesim.engine.internal.compare;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Fresh installs of a resource with the specs that it had earlier, and with those of others of its kind. */
record OtherSpecs(List<ClusterState> own, List<ClusterState> borrowed) {
  static final OtherSpecs NONE = new OtherSpecs(List.of(), List.of());

  List<ClusterState> all() {
    return Stream.concat(own.stream(), borrowed.stream()).toList();
  }

  /** Whether it is so under another resource's spec, and under none of its own. */
  boolean isAnothersAlone(Predicate<ClusterState> isSo) {
    return borrowed.stream().anyMatch(isSo) && own.stream().noneMatch(isSo);
  }
}
