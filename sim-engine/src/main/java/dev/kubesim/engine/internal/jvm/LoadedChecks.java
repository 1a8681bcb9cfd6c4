package dev.kubesim.engine.internal.jvm;

import dev.kubesim.engine.ClusterView;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.loader.JvmCode;
import dev.kubesim.engine.internal.process.JavaChecks;
import dev.kubesim.engine.internal.process.Models;
import dev.kubesim.engine.internal.service.FakeServices;
import dev.kubesim.engine.scenario.Lambda;
import java.util.function.Consumer;

/** Checks in Java, on the class path of the first controller. */
record LoadedChecks(JvmCode code, FakeServices fakes) implements JavaChecks {
  @Override
  @SuppressWarnings("unchecked") // Loading the scenario has checked that it is a Consumer.
  public Consumer<ClusterView> open(Lambda assertions) {
    return (Consumer<ClusterView>) assertions.open(code.application().classLoader());
  }

  @Override
  public Models models() {
    return code.models();
  }

  @Override
  public <T> T fake(Class<T> implementation) {
    return fakes.implementation(implementation);
  }

  @Override
  public String summary(Throwable error) {
    return KnownLibraries.summary(error);
  }
}
