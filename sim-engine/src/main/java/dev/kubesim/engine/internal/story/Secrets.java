package dev.kubesim.engine.internal.story;

import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Hides what a run's Secrets hold, as it is or in base64, wherever it turns up. */
public final class Secrets {
  static final String MASK = "***";

  /** A shorter value is in too many ordinary words. In its Secret it is masked all the same. */
  private static final int SHORTEST = 4;
  /** Any stretch this long of a value is masked too, since text may have been cut, wrapped or escaped. */
  private static final int STRETCH = 16;

  private final Set<String> whole = new HashSet<>();
  private final Set<String> stretches = new HashSet<>();

  public Secrets(World world) {
    world.history().all().stream().map(Revision::object).forEach(this::collect);
    // A manifest that was refused, and what a check expects, are in no revision.
    collect(ScenarioFiles.toDocument(world.scenario()).object("spec"));
  }

  public static boolean isSecret(JsonObject object) {
    return object.text("kind").equals("Secret");
  }

  private void collect(Json value) {
    if (value instanceof JsonArray list) {
      list.items().forEach(this::collect);
    } else if (value instanceof JsonObject secret && isSecret(secret)) {
      secret.object("stringData").names().forEach(key -> add(secret.object("stringData").text(key)));
      secret.object("data").names().forEach(key -> addEncoded(secret.object("data").text(key)));
    } else if (value instanceof JsonObject object) {
      object.fields().values().forEach(this::collect);
    }
  }

  private void addEncoded(String base64) {
    hide(base64);
    try {
      hide(new String(Base64.getDecoder().decode(base64), StandardCharsets.UTF_8));
    } catch (IllegalArgumentException notBase64) {
      add(base64);
    }
  }

  private void add(String plain) {
    hide(plain);
    hide(Base64.getEncoder().encodeToString(plain.getBytes(StandardCharsets.UTF_8)));
  }

  private void hide(String value) {
    String quoted = Json.of(value.strip()).toString();
    for (String form : List.of(value.strip(), quoted.substring(1, quoted.length() - 1))) {
      if (form.length() >= SHORTEST && form.length() < STRETCH) {
        whole.add(form);
      }
      for (int i = 0; i + STRETCH <= form.length(); i++) {
        stretches.add(form.substring(i, i + STRETCH));
      }
    }
  }

  public String mask(String text) {
    BitSet hidden = new BitSet();
    for (String value : whole) {
      for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
        hidden.set(at, at + value.length());
      }
    }
    for (int at = 0; !stretches.isEmpty() && at + STRETCH <= text.length(); at++) {
      if (stretches.contains(text.substring(at, at + STRETCH))) {
        hidden.set(at, at + STRETCH);
      }
    }
    StringBuilder masked = new StringBuilder();
    int shown = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(shown)) {
      masked.append(text, shown, at).append(MASK);
      shown = hidden.nextClearBit(at);
    }
    return shown == 0 ? text : masked.append(text, shown, text.length()).toString();
  }

  Failure.Line mask(Failure.Line line) {
    return new Failure.Line(line.time(), line.who(), mask(line.what()), mask(line.note()));
  }
}
