package dev.kubesim.engine.scenario;

/**
 * What runs beside the API server.
 *
 * @param controllers whether there are nodes and built-in controllers
 */
public record Cluster(boolean controllers) {
  public static final Cluster DEFAULT = new Cluster(true);
}
