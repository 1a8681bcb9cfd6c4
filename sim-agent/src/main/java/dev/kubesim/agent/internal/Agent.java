package dev.kubesim.agent.internal;

import dev.kubesim.agent.internal.load.Jacoco;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.nio.file.Path;

/** The agent, as the JVM that it runs in sees it. */
public final class Agent {
  private Agent() {}

  /**
   * Loads the agent into this JVM, unless it is there already.
   *
   * @throws AgentUnavailableException if the JVM refuses it
   */
  public static synchronized void load() {
    if (!Premain.hasRun()) {
      try {
        Path jar = Path.of(Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        // A JVM may not attach to itself. The quotes are for jcmd, which splits its command at spaces.
        Process jcmd = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
            Long.toString(ProcessHandle.current().pid()), "JVMTI.agent_load", "\"" + jar + "\"")
            .redirectErrorStream(true).start();
        String answer = new String(jcmd.getInputStream().readAllBytes(), Charset.defaultCharset());
        if (!Premain.hasRun()) {
          throw new AgentUnavailableException("this JVM did not load kubesim's agent: " + answer.strip());
        }
      } catch (IOException | URISyntaxException e) {
        throw new AgentUnavailableException("cannot load kubesim's agent into this JVM: " + e.getMessage());
      }
    }
    Premain.requireInstalled();
  }

  /** If JaCoCo runs in this JVM, adds what simulations have executed since the last call to its file. */
  public static void saveCoverage() {
    Jacoco.save();
  }
}
