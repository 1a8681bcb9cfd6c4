package dev.kubesim.http.differential;

import dev.kubesim.apiserver.internal.syntax.YamlReader;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Draws random objects from the templates in {@code menu.yaml}. */
final class Menu {
  static final JsonObject ALL = load("menu.yaml");

  private Menu() {}

  static JsonObject load(String resource) {
    try (InputStream in = Menu.class.getResourceAsStream(resource)) {
      return (JsonObject) YamlReader.read(in.readAllBytes(), key -> {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With {@code nulls}, a field that is left out is sometimes null instead, which a patch reads as a removal. */
  static Json draw(Json template, Choices choices, boolean nulls) {
    if (template instanceof JsonArray list) {
      return list.map(item -> draw(item, choices, false));
    }
    if (!(template instanceof JsonObject fields)) {
      return template;
    }
    if (fields.has("$one")) {
      return draw(choices.oneOf(fields.array("$one").items()), choices, nulls);
    }
    if (fields.has("$some")) {
      List<Json> some = new ArrayList<>();
      fields.array("$some").items().stream().filter(item -> choices.chance(0.6))
          .forEach(item -> some.add(choices.below(some.size() + 1), draw(item, choices, false)));
      return new JsonArray(some);
    }
    JsonObject.Builder drawn = JsonObject.builder();
    fields.fields().forEach((key, value) -> {
      String name = key.replaceFirst("[~!]$", "");
      if (name.equals(key) || choices.chance(key.endsWith("~") ? 0.5 : 0.05)) {
        drawn.put(name, draw(value, choices, nulls));
      } else if (nulls && key.endsWith("~") && choices.chance(0.3)) {
        drawn.put(name, Json.Null.INSTANCE);
      }
    });
    return drawn.build();
  }
}
