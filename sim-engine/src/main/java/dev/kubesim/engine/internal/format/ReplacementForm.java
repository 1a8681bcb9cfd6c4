package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Replacement;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads and writes the keys of {@code replaceController}. */
final class ReplacementForm {
  private static final List<String> PROGRAMS = List.of("main", "jar", "reconcilers", "factories");

  private ReplacementForm() {}

  static Replacement read(Value settings, Source source) {
    boolean namesProgram = PROGRAMS.stream().anyMatch(key -> settings.find(key).isPresent());
    return new Replacement(
        namesProgram ? Optional.of(ControllerReader.program(settings, PROGRAMS, source)) : Optional.empty(),
        settings.find("args").map(args -> args.asList().stream().map(Value::asWritten).toList()),
        settings.find("env").map(_ -> EnvForm.read(settings)),
        settings.find("properties").map(_ -> ControllerReader.textMap(settings, "properties")),
        settings.find("classpath").map(entries -> entries.asList().stream().map(source::classpathEntry).toList()));
  }

  static JsonObject write(Replacement replacement) {
    JsonObject.Builder keys = JsonObject.builder();
    replacement.program().ifPresent(program -> keys.putAll(ScenarioWriter.program(program)));
    replacement.args().ifPresent(args -> keys.put("args", JsonArray.ofTexts(args)));
    replacement.environment().ifPresent(env -> keys.put("env", EnvForm.write(env)));
    replacement.properties().ifPresent(properties -> keys.put("properties", ScenarioWriter.textMap(properties)));
    replacement.classpath()
        .ifPresent(entries -> keys.put("classpath", JsonArray.ofTexts(entries.stream().map(Path::toString).toList())));
    return keys.build();
  }
}
