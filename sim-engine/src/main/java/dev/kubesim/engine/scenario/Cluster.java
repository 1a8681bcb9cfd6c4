package dev.kubesim.engine.scenario;

import dev.kubesim.controllers.PodRule;
import java.util.List;

/**
 * What runs beside the API server.
 *
 * @param controllers whether there are nodes and built-in controllers
 * @param without built-in controllers to leave out, as when one under test does their work
 * @param pods how containers behave; the first rule that matches one decides
 */
public record Cluster(boolean controllers, List<String> without, List<PodRule> pods) {
  public static final Cluster DEFAULT = new Cluster(true, List.of(), List.of());
}
