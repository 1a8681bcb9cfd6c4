package dev.kubesim.engine.internal.secret;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.secret.Marker.Form;
import dev.kubesim.engine.result.SavedScenario;
import dev.kubesim.engine.result.SavedScenario.Withheld;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.IntStream;

/** Puts values back into a saved scenario: the real ones, from a document that has them, or stand-ins. */
public final class Restoration {
  private Restoration() {}

  /** Made-up values as long as the real ones. They differ from each other, and are fit for a name or a number. */
  public static JsonObject withStandIns(SavedScenario saved) {
    List<String> values = new ArrayList<>();
    for (Withheld value : saved.withheld()) {
      String padded = (value.isNumber() ? "1" : "x").repeat(value.length()) + (values.size() + 1);
      values.add(padded.substring(padded.length() - value.length()));
    }
    return filled(saved, values);
  }

  /** Empty unless {@code source}, a scenario's document or a list of manifests, has every value. */
  public static Optional<JsonObject> from(Json source, SavedScenario saved) {
    return from(source, saved, true);
  }

  /** As {@link #from(Json, SavedScenario)}, for places that an edit may have shifted: each length must be as it was. */
  public static Optional<JsonObject> fromUnchanged(Json source, SavedScenario saved) {
    return from(source, saved, false);
  }

  private static Optional<JsonObject> from(Json source, SavedScenario saved, boolean mayHaveChanged) {
    Map<String, String> texts = textsOf(source);
    List<String> values = new ArrayList<>();
    saved.withheld().forEach(value -> find(value, texts, mayHaveChanged).ifPresent(values::add));
    return values.size() < saved.withheld().size() ? Optional.empty() : Optional.of(filled(saved, values));
  }

  private static Map<String, String> textsOf(Json source) {
    Map<String, String> texts = new LinkedHashMap<>();
    Texts.in(source).forEach(text -> texts.put(text.place(), text.value()));
    return texts;
  }

  /** A value within a longer text can be found only if that is as long as it was. */
  private static Optional<String> find(Withheld value, Map<String, String> texts, boolean mayHaveChanged) {
    long around = (long) value.before() + value.after();
    return Optional.ofNullable(texts.get(value.place())).flatMap(text -> bytes(text, value.encoded()))
        .filter(whole -> whole.length() == around + value.length()
            || (mayHaveChanged && whole.length() - whole.strip().length() == around))
        .map(whole -> whole.substring(value.before(), whole.length() - value.after()));
  }

  private static Optional<String> bytes(String text, boolean encoded) {
    return encoded ? Bytes.fromBase64(text) : Optional.of(Bytes.of(text));
  }

  /** The withheld values of {@code original}, each at the shortest text of {@code other} that has it, if one does. */
  public static List<Withheld> relocated(SavedScenario saved, Json original, Json other) {
    Map<String, String> texts = textsOf(original);
    Map<String, String> candidates = textsOf(other);
    return saved.withheld().stream()
        .map(value -> find(value, texts, false).flatMap(bytes -> locate(value, bytes, candidates)).orElse(value))
        .toList();
  }

  private static Optional<Withheld> locate(Withheld value, String wanted, Map<String, String> texts) {
    List<Withheld> places = new ArrayList<>();
    texts.forEach((place, text) -> {
      for (boolean encoded : List.of(false, true)) {
        String whole = bytes(text, encoded).orElse("");
        int at = whole.indexOf(wanted);
        if (at >= 0) {
          places.add(new Withheld(place, encoded, at, whole.length() - at - wanted.length(), value.length(),
              value.isNumber()));
        }
      }
    });
    return places.stream().min(Comparator.comparingInt(place -> place.before() + place.after()));
  }

  /** Whether two saved documents are the same, but for texts in which either withholds something. */
  public static boolean areAlike(Json one, Json other) {
    if (one instanceof JsonObject first && other instanceof JsonObject second) {
      return first.names().equals(second.names())
          && IntStream.range(0, first.size()).allMatch(i -> areAlike(first.valueAt(i), second.valueAt(i)));
    }
    if (one instanceof JsonArray(List<Json> first) && other instanceof JsonArray(List<Json> second)) {
      return first.size() == second.size()
          && IntStream.range(0, first.size()).allMatch(i -> areAlike(first.get(i), second.get(i)));
    }
    return one.equals(other) || one.toString().contains(Marker.START) || other.toString().contains(Marker.START);
  }

  private static JsonObject filled(SavedScenario saved, List<String> values) {
    JsonObject document = Json.parseObject(saved.document());
    return values.isEmpty() ? document : (JsonObject) Texts.map(document, text -> {
      String marked = text.value();
      if (marked.startsWith(Marker.INSIDE_BASE64)) {
        return Bytes.fromBase64(marked.substring(Marker.INSIDE_BASE64.length()))
            .map(bytes -> Bytes.base64(filled(bytes, values))).orElse(marked);
      }
      return marked.contains(Marker.START) ? Bytes.text(filled(Bytes.of(marked), values)) : marked;
    });
  }

  /** Throws {@link IllegalArgumentException} at a marker that has no value. */
  private static String filled(String bytes, List<String> values) {
    return Marker.PATTERN.matcher(bytes).replaceAll(marker -> {
      int number = Integer.parseInt(marker.group(1));
      if (number > values.size()) {
        throw new IllegalArgumentException("nothing says what " + marker.group() + " stands for");
      }
      Form form = marker.group(2) == null ? Form.PLAIN : Form.valueOf(marker.group(2).toUpperCase(Locale.ROOT));
      return Matcher.quoteReplacement(number == 0 ? Marker.START : form.of(values.get(number - 1)));
    });
  }
}
