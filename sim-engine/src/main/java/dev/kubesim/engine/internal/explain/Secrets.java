package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;
import dev.kubesim.engine.internal.secret.Mask;
import dev.kubesim.engine.internal.secret.SecretValues;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.util.HashSet;
import java.util.Set;

/** What one run must not show: its scenario's secret values, and those of every Secret that it stored or was sent. */
public final class Secrets {
  static final String MASK = Mask.HIDDEN;

  private final WorldView world;
  private final SecretValues ofScenario;
  private final Set<String> ofRun = new HashSet<>();
  private final Mask mask;

  public Secrets(WorldView world) {
    this(world, SecretValues.in(ScenarioFiles.toDocument(world.scenario())));
  }

  public Secrets(WorldView world, SecretValues ofScenario) {
    this.world = world;
    this.ofScenario = ofScenario;
    Set<Json> contents = new HashSet<>();
    for (Revision revision : world.history().all()) {
      if (isSecret(revision.object())) {
        contents.add(JsonObject.EMPTY.with("data", revision.object().object("data")));
      }
    }
    // A write that was refused, or that the run ended ahead of, is in no revision.
    for (ApiRequest request : world.trace().secretWrites()) {
      try {
        contents.add(request.body().json());
      } catch (MalformedJsonException unreadable) {
        // It has no values that could be told from the rest.
      }
    }
    if (!contents.isEmpty()) {
      ofRun.addAll(SecretValues
          .in(JsonObject.EMPTY.with("target", "secrets").with("writes", JsonArray.copyOf(contents.stream().toList())))
          .values());
    }
    Set<String> hidden = new HashSet<>(ofRun);
    if (!ofScenario.isEmpty() || !ofRun.isEmpty()) {
      hidden.addAll(templateHashes(ofScenario.mask(ofRun)));
    }
    mask = ofScenario.mask(hidden);
  }

  /** The hash in the names of a workload's Pods would confirm a guess at a secret value in their template. */
  private Set<String> templateHashes(Mask values) {
    Set<String> seen = new HashSet<>();
    Set<String> telling = new HashSet<>();
    for (Revision revision : world.history().all()) {
      JsonObject object = revision.object();
      JsonObject labels = object.object("metadata").object("labels");
      String label = labels.text("pod-template-hash") + labels.text("controller-revision-hash")
          + (object.text("kind").equals("ControllerRevision") ? labels.text("controller.kubernetes.io/hash") : "");
      String hash = label.substring(label.lastIndexOf('-') + 1);
      if (!hash.isEmpty() && seen.add(hash)) {
        String content = object.without("metadata").toString();
        if (!values.apply(content).equals(content)) {
          telling.add(hash);
        }
      }
    }
    return telling;
  }

  public static boolean isSecret(JsonObject object) {
    return object.text("kind").equals("Secret");
  }

  /** The run's digest, or one that leaves out its content if that could confirm a guess at a secret value. */
  public String digest() {
    return ofScenario.isEmpty() && ofRun.isEmpty() ? world.trace().digest() : world.trace().outline();
  }

  /** The values that this run made Secrets of, and that its scenario holds in some other place. */
  public Set<String> alsoInScenario() {
    return ofRun.isEmpty() ? Set.of() : ofScenario.alsoHeld(ofRun);
  }

  /** Masks every text in a tree of records. */
  public <T> T maskAll(T result) {
    return mask.everywhereIn(result);
  }

  public String mask(String text) {
    return mask.apply(text);
  }

  Failure.Line mask(Failure.Line line) {
    return new Failure.Line(line.time(), mask(line.who()), mask(line.what()), mask(line.note()));
  }
}
