package dev.kubesim.engine.replay;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the user's own files that a replay's scenario came from, which hold the values that it withholds. */
final class ValueSources {
  private final Path replay;
  private final Path workingFolder;
  private final JsonObject scenario;

  /** {@code workingFolder} is that of the command which saved the replay. */
  ValueSources(Path replay, Path workingFolder, JsonObject scenario) {
    this.replay = replay;
    this.workingFolder = workingFolder;
    this.scenario = scenario;
  }

  /** A scenario's document, or a file's manifests. Throws {@link BadScenarioException} if it is neither. */
  static Json read(Path file) {
    try {
      return JsonArray.copyOf(manifests(file));
    } catch (BadScenarioException notManifests) {
      return ScenarioFiles.toDocument(ScenarioFiles.read(file));
    }
  }

  private static List<JsonObject> manifests(Path file) {
    return ScenarioParts.manifests(Json.of(file.toString()), new Origin(file.toString(), 0)).stream()
        .map(Manifest::object).toList();
  }

  /** The file, or the Java test, that the scenario was written in. */
  String origin() {
    return scenario.object("origins").object("").text("file");
  }

  static List<String> filesOf(JsonObject scenario) {
    return scenario.object("origins").fields().values().stream()
        .map(origin -> origin instanceof JsonObject it ? it.text("file") : "").distinct().toList();
  }

  /** The scenario as its files now have it, the likeliest first; and last, its manifests alone. */
  List<Json> documents() {
    List<Json> documents = new ArrayList<>();
    for (Path file : candidates(origin())) {
      try {
        JsonObject document = ScenarioFiles.toDocument(ScenarioFiles.read(file));
        if (document.object("metadata").equals(scenario.object("metadata"))) {
          documents.add(document);
        }
      } catch (BadScenarioException other) {
        // Some other file of that name.
      }
    }
    documents.add(manifests());
    return documents;
  }

  /** What a Java test has in its manifests and in its classes, which are where they were or are this JVM's. */
  Json ofTest(List<Path> saved) throws IOException {
    List<Path> classpath = Stream.concat(saved.stream(),
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator)).map(Path::of)).toList();
    return JsonArray.of(manifests(), TestConstants.of(filesOf(scenario), classpath));
  }

  private Json manifests() {
    List<JsonObject> manifests = new ArrayList<>();
    for (String name : filesOf(scenario)) {
      try {
        candidates(name).stream().findFirst().ifPresent(file -> manifests.addAll(manifests(file)));
      } catch (BadScenarioException other) {
        // The scenario itself, or a Java test.
      }
    }
    return JsonArray.copyOf(manifests);
  }

  /** Where it was; and then, as a checkout may have moved, each end of its path from around here and the replay. */
  private List<Path> candidates(String name) {
    Path then = workingFolder.resolve(name).normalize();
    List<Path> folders = Stream.of(replay.toAbsolutePath().normalize().getParent(), Path.of("").toAbsolutePath())
        .flatMap(start -> Stream.iterate(start, Objects::nonNull, Path::getParent)).distinct().toList();
    List<Path> paths = new ArrayList<>(List.of(then));
    for (int skipped = 0; skipped < then.getNameCount(); skipped++) {
      for (Path folder : folders) {
        paths.add(folder.resolve(then.subpath(skipped, then.getNameCount())));
      }
    }
    return paths.stream().distinct().filter(Files::isRegularFile).toList();
  }
}
