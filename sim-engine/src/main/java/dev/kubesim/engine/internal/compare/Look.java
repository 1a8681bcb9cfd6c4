package dev.kubesim.engine.internal.compare;

import java.util.List;

/** What a step that compares saw, the first time that its run was made. */
public sealed interface Look {
  /** It needed no other run. */
  record Judged(List<Discrepancy> found) implements Look {}

  /** It has to be compared with fresh installs, which cannot be made while its own run is going on. */
  record Asked(FreshQuestion question, ClusterState actual) implements Look {}
}
