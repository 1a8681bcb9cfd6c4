package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.ScenarioDocument;
import dev.kubesim.engine.internal.format.ScenarioFinder;
import dev.kubesim.engine.internal.format.ScenarioReader;
import dev.kubesim.engine.internal.format.ScenarioSchema;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Scenarios as YAML and JSON. Every mistake in the input is a {@link BadScenarioException}. */
public final class ScenarioFiles {
  private ScenarioFiles() {}

  /** Reads a scenario, and the manifests that it names. */
  public static Scenario read(Path file) {
    return ScenarioReader.read(file);
  }

  /**
   * Lists scenario files, each once, and fails if there are none. A file is taken as given. A folder is searched in
   * depth and in name order, leaving out hidden folders and {@code target}. A malformed file that looks meant as a
   * scenario is listed, so that {@link #read} reports it.
   */
  public static List<Path> find(List<Path> filesOrFolders) {
    return ScenarioFinder.find(filesOrFolders, _ -> false);
  }

  /** Whether this is a folder in which {@link #find} would list a file. */
  public static boolean areAnyIn(Path folder) {
    return ScenarioFinder.findsAny(folder);
  }

  /** As {@link #find}, with any replay files too. */
  public static List<Path> findWithReplays(List<Path> filesOrFolders) {
    return ScenarioFinder.find(filesOrFolders, ScenarioFinder::isReplay);
  }

  /** The value of one of a scenario file's {@code metadata.annotations}. */
  public static Optional<String> annotation(Path file, String key) {
    return ScenarioReader.annotation(file, key);
  }

  /**
   * The scenario with its manifests inline and its defaults written out. Its {@code origins} field says where each part
   * came from; apart from that and the class paths, nothing depends on where or how the files were saved.
   */
  public static JsonObject toDocument(Scenario scenario) {
    return ScenarioDocument.write(scenario);
  }

  /**
   * The reverse of {@link #toDocument}. It reads no file.
   *
   * @param source what to call the document in an error
   */
  public static Scenario fromDocument(JsonObject document, String source) {
    return ScenarioDocument.read(document, source);
  }

  /** A JSON Schema of scenario files, for editors. */
  public static JsonObject schema() {
    return ScenarioSchema.build();
  }
}
