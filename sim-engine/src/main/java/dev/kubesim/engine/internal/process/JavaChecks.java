package dev.kubesim.engine.internal.process;

import dev.kubesim.engine.ClusterView;
import dev.kubesim.engine.scenario.Lambda;
import java.util.function.Consumer;

/** What a check in Java needs from the host: its own code, the application's model classes, and the fakes. */
public interface JavaChecks {
  Consumer<ClusterView> open(Lambda assertions);

  Models models();

  /** The running fake or service of this class. */
  <T> T fake(Class<T> implementation);

  /** An error on one line, with the line of the check that it came through. */
  String summary(Throwable error);
}
