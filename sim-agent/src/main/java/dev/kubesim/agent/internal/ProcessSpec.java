package dev.kubesim.agent.internal;

import java.util.Map;

/**
 * How to start a process.
 *
 * @param name its host name, which is also in its environment as {@code HOSTNAME}
 * @param env the rest of its environment; nothing is inherited
 * @param properties system properties on top of the JVM's standard ones
 */
public record ProcessSpec(String name, Application application, Map<String, String> env,
    Map<String, String> properties, Disk disk) {

  public ProcessSpec(String name, Application application, Map<String, String> env, Map<String, String> properties) {
    this(name, application, env, properties, Disk.PLAIN);
  }

  public static ProcessSpec named(String name, Application application) {
    return new ProcessSpec(name, application, Map.of(), Map.of());
  }
}
