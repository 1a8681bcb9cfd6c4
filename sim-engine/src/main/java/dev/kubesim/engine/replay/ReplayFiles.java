package dev.kubesim.engine.replay;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.files.WholeFile;
import dev.kubesim.engine.internal.format.Documents;
import dev.kubesim.engine.internal.format.ScenarioFinder;
import dev.kubesim.engine.internal.format.Value;
import dev.kubesim.engine.internal.secret.Redaction;
import dev.kubesim.engine.internal.secret.Restoration;
import dev.kubesim.engine.internal.secret.SecretValues;
import dev.kubesim.engine.internal.text.PathText;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Recording;
import dev.kubesim.engine.result.SavedScenario;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads and writes replay files. The trace and log in one are for people, and are not read back. */
public final class ReplayFiles {
  private static final String API_VERSION = "kubesim.dev/v1";
  private static final String KIND = "Replay";
  private static final int LONGEST_NAME = 80;
  private static final int MOST_TRACE_LINES = 20_000;
  private static final int MOST_LOG_LINES = 1000;

  private ReplayFiles() {}

  /** Saves a failure in {@code folder}, whole or not at all, and gives the file. */
  public static Path write(Path folder, Scenario scenario, List<Path> classpath, Failure failure) throws IOException {
    SavedScenario saved = Objects.requireNonNullElseGet(failure.saved(),
        () -> Redaction.of(SecretValues.in(ScenarioFiles.toDocument(scenario)), Set.of()));
    List<Recording.Moment> moments = failure.recording().moments();
    List<Failure.Line> log = failure.recording().log();
    JsonObject document = JsonObject.EMPTY.with("apiVersion", API_VERSION).with("kind", KIND)
        .with("check", failure.check()).with("traceDigest", failure.traceDigest())
        .with("classpath", JsonArray.copyOf(classpath.stream().map(entry -> Json.of(entry.toString())).toList()))
        .with("plan", PlanJson.write(failure.plan())).with("scenario", Json.parseObject(saved.document()))
        .withOptional(WithheldJson.KEY, saved.withheld().isEmpty() ? null : withheld(saved, scenario, classpath))
        .with("trace", JsonArray.ofTexts(moments.stream().skip(Math.max(0, moments.size() - MOST_TRACE_LINES))
            .map(moment -> "#" + moment.number() + "  " + moment.line().text()).toList()))
        .with("log", JsonArray
            .ofTexts(log.stream().skip(Math.max(0, log.size() - MOST_LOG_LINES)).map(Failure.Line::text).toList()));
    String name = scenario.name().replaceAll("[^A-Za-z0-9._-]", "_");
    // Named by its content, so that two scenarios of one name never overwrite each other's failure.
    int content = Objects.hash(failure.traceDigest(), failure.check(), saved.document());
    Path file = folder.resolve(name.substring(0, Math.min(name.length(), LONGEST_NAME)) + "-"
        + HexFormat.of().toHexDigits((int) failure.plan().seed()) + "-" + HexFormat.of().toHexDigits((short) content)
        + ".json");
    return WholeFile.write(file, out -> out.write(document.toIndentedString().getBytes(StandardCharsets.UTF_8)));
  }

  private static JsonObject withheld(SavedScenario saved, Scenario scenario, List<Path> classpath) throws IOException {
    JsonObject original = ScenarioFiles.toDocument(scenario);
    List<SavedScenario.Withheld> inTest =
        Restoration.relocated(saved, original, TestConstants.of(ValueSources.filesOf(original), classpath));
    return WithheldJson.write(saved, inTest.equals(saved.withheld()) ? List.of() : inTest);
  }

  /** Whether a file says that it is one, sound or not. */
  public static boolean isReplay(Path file) {
    return ScenarioFinder.isReplay(file);
  }

  /**
   * Reads a replay file, or throws {@link BadScenarioException}. Secret values that it withholds are read from the
   * files that its scenario came from. Failing that they are made up, if the failure is known not to need them.
   */
  public static Replay read(Path file) {
    return read(file, Optional.empty());
  }

  /** As {@link #read(Path)}, with the withheld values of this scenario file, or of these manifests. */
  public static Replay read(Path file, Path valuesFrom) {
    return read(file, Optional.of(ValueSources.read(valuesFrom)));
  }

  /** As {@link #read(Path)}, with the withheld values of this scenario. */
  public static Replay read(Path file, Scenario valuesFrom) {
    return read(file, Optional.of(ScenarioFiles.toDocument(valuesFrom)));
  }

  private static Replay read(Path file, Optional<Json> values) {
    List<Value> documents;
    try {
      documents = Documents.readReplay(file);
    } catch (BadScenarioException e) {
      throw e.origin().line() == 0
          ? e
          : new BadScenarioException(e.origin(), "this is not a replay file: " + e.problem());
    }
    if (documents.size() != 1 || !documents.getFirst().peek("kind").equals(KIND)) {
      throw new BadScenarioException(new Origin(file.toString(), 0),
          "this is not a replay file, which is one object with \"kind\": \"Replay\"");
    }
    try {
      return read(documents.getFirst(), file.toString(), values);
    } catch (IOException e) {
      throw new BadScenarioException(new Origin(file.toString(), 0), "cannot be read: " + e.getMessage());
    } catch (BadScenarioException e) {
      boolean isOwn = e.origin().file().equals(file.toString()) && e.origin().line() > 0;
      throw isOwn ? new BadScenarioException(e.origin(), "this replay file is damaged: " + e.problem()) : e;
    }
  }

  private static Replay read(Value root, String file, Optional<Json> values) throws IOException {
    if (!root.require("apiVersion").asString().equals(API_VERSION)) {
      throw root.require("apiVersion").mustBe(API_VERSION + " for this release to read it");
    }
    List<Path> classpath = root.require("classpath").asList().stream()
        .map(entry -> entry.making(() -> PathText.parse(entry.asString()))).toList();
    JsonObject document = root.require("scenario").asObject();
    Optional<SavedScenario> standIns = Optional.empty();
    if (root.find(WithheldJson.KEY).isPresent()) {
      Value withheld = root.require(WithheldJson.KEY);
      SavedScenario saved = WithheldJson.read(withheld, WithheldJson.VALUES, document);
      try {
        ValueSources sources =
            new ValueSources(Path.of(file), Path.of(withheld.require("workingFolder").asString()), document);
        Optional<JsonObject> real = values.map(List::of).orElseGet(sources::documents).stream()
            .flatMap(source -> Restoration.from(source, saved).stream()).findFirst();
        if (real.isEmpty() && values.isEmpty() && withheld.find(WithheldJson.VALUES_IN_TEST).isPresent()) {
          real = Restoration.fromUnchanged(sources.ofTest(classpath),
              WithheldJson.read(withheld, WithheldJson.VALUES_IN_TEST, document));
        }
        if (real.isEmpty() && (values.isPresent() || !saved.failsWithStandIns())) {
          throw lacksValues(file, saved, values.isPresent() ? "what was given" : sources.origin());
        }
        standIns = real.isPresent() ? Optional.empty() : Optional.of(saved);
        document = real.orElseGet(() -> Restoration.withStandIns(saved));
      } catch (IllegalArgumentException e) {
        throw withheld.error("\"" + WithheldJson.KEY + "\" must be whole: " + e.getMessage());
      }
    }
    Scenario scenario;
    try {
      scenario = ScenarioFiles.fromDocument(document, file);
    } catch (BadScenarioException e) {
      throw root.require("scenario").error("\"scenario\" must be a valid scenario: " + e.problem());
    }
    return new Replay(scenario, classpath, PlanJson.read(root.require("plan"), scenario),
        root.require("check").asString(), root.require("traceDigest").asString(), standIns);
  }

  private static BadScenarioException lacksValues(String file, SavedScenario saved, String source) {
    return new BadScenarioException(new Origin(file, 0), "this failure needs secret values that the file withholds ("
        + Phrases.names(saved.withheld().stream().map(SavedScenario.Withheld::place).toList())
        + "), and they were not found in " + source + ". Put the scenario beside this file, or name it with"
        + " --values-from; in a Java test, end it with replay(file) in place of run()");
  }
}
