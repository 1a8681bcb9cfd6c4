package dev.kubesim.apiserver.internal.facts;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.SimulatorBug;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** One file of facts: a name and a JSON object on each line. A line is parsed only when it is asked for. */
public final class Facts {
  private final Map<String, String> lines = new LinkedHashMap<>();

  public Facts(String file) {
    try (InputStream in = Objects.requireNonNull(Facts.class.getResourceAsStream(file), file)) {
      new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().forEach(line -> {
        int space = line.indexOf(' ');
        lines.put(line.substring(0, space), line.substring(space + 1));
      });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(lines.keySet());
  }

  public JsonObject get(String name) {
    String line = lines.get(name);
    if (line == null) {
      throw new SimulatorBug("no facts about " + name);
    }
    return Json.parseObject(line);
  }
}
