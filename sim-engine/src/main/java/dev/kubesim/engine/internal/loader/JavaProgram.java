package dev.kubesim.engine.internal.loader;

import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.OwnCode;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.scenario.Controller;
import java.util.List;

/** A main method, which runs as a process of the simulated JVM. */
public record JavaProgram(Controller controller, Application application, String mainClass,
    List<String> args) implements Program {
  public OwnCode ownCode() {
    return application.ownCode(mainClass);
  }
}
