package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.json.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** Other code for a controller. What is absent stays as it was, and what is present takes its whole key's place. */
public record Replacement(Optional<Controller.Program> program, Optional<List<String>> args,
    Optional<Environment> environment, Optional<SortedMap<String, String>> properties, Optional<List<Path>> classpath) {

  /** A controller's {@code env}: its plain values, and its {@code valueFrom} entries. */
  public record Environment(SortedMap<String, String> values, SortedMap<String, JsonObject> sources) {}

  /** {@code origin} is where a mistake in the result is to be looked for. */
  public Controller appliedTo(Controller old, Origin origin) {
    return new Controller(old.name(), program.orElse(old.program()), old.replicas(), args.orElse(old.args()),
        environment.map(Environment::values).orElse(old.env()), properties.orElse(old.properties()),
        classpath.orElse(old.classpath()), old.serviceAccount(), origin,
        environment.map(Environment::sources).orElse(old.envSources()),
        old.deployment().map(it -> new Controller.Deployment(
            it.namespace(), it.name(), it.container(), it.givesArgs() && args.isEmpty())));
  }
}
