package dev.kubesim.junit;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/**
 * The code that {@link Simulation#replaceController} rolls out. Each method sets one key and gives this object back.
 * What is not set stays as it was.
 *
 * <pre>{@code
 * sim.jar("old/operator.jar").settle().replaceController(next -> next.jar("target/operator.jar"));
 * }</pre>
 */
public final class NextRelease {
  private JsonObject keys = JsonObject.EMPTY;

  NextRelease() {}

  JsonObject keys() {
    return keys;
  }

  /** Says which controller is replaced, if there are several. */
  public NextRelease name(String controller) {
    return set(Json.of(controller), "name");
  }

  /** Starts this class's {@code main} method from now on. It cannot go with {@link #jar}. */
  public NextRelease main(Class<?> mainClass) {
    return set(Json.of(mainClass.getName()), "main");
  }

  /** Runs this jar from now on. The path is relative to the working folder. */
  public NextRelease jar(String path) {
    return set(Json.of(path), "jar");
  }

  /** Takes the place of all of the old arguments. */
  public NextRelease args(String... args) {
    return set(JsonArray.ofTexts(List.of(args)), "args");
  }

  /** Takes the place of the old class path. {@code lib/*} is every jar in lib. */
  public NextRelease classpath(String... entries) {
    return set(JsonArray.ofTexts(List.of(entries)), "classpath");
  }

  /** Adds an environment variable. Those given here take the place of all that the controller was given before. */
  public NextRelease env(String name, String value) {
    return set(Json.of(value), "env", name);
  }

  /** Adds a system property. Those given here take the place of all that the controller was given before. */
  public NextRelease property(String name, String value) {
    return set(Json.of(value), "properties", name);
  }

  private NextRelease set(Json value, String... path) {
    keys = keys.withPath(value, path);
    return this;
  }
}
