package dev.kubesim.apiserver.internal.syntax;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads the first YAML document as Kubernetes does, with its rules for plain scalars. It works from parser events, so
 * that what aliases expand to is counted before it is used.
 */
public final class YamlReader {
  private static final Set<String> TRUE =
      Set.of("y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON");
  private static final Set<String> FALSE =
      Set.of("n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF");
  private static final Set<String> NULL = Set.of("", "~", "null", "Null", "NULL");
  private static final Pattern INTEGER =
      Pattern.compile("([+-]?)(?:0[xX]([0-9a-fA-F]+)|0[oO]?([0-7]+)|0[bB]([01]+)|([0-9]+))");
  private static final int[] RADIXES = {16, 8, 2, 10};
  private static final Pattern REAL = Pattern.compile("[-+]?(\\.[0-9]+|[0-9]+(\\.[0-9]*)?)([eE][-+]?[0-9]+)?");

  private final Parser parser;
  private final Consumer<String> onRepeat;
  private final Map<String, Json> anchors = new HashMap<>();
  private long aliasedWeight;

  private YamlReader(Parser parser, Consumer<String> onRepeat) {
    this.parser = parser;
    this.onRepeat = onRepeat;
  }

  /** Throws {@link IllegalArgumentException} for anything that has no JSON form or is past the {@link InputLimits}. */
  public static Json read(byte[] text, Consumer<String> onRepeat) {
    try {
      Parser parser =
          new ParserImpl(new StreamReader(new UnicodeReader(new ByteArrayInputStream(text))), new LoaderOptions());
      parser.getEvent();
      return parser.getEvent().is(Event.ID.StreamEnd) ? Json.Null.INSTANCE : new YamlReader(parser, onRepeat).value(0);
    } catch (YAMLException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private Json value(int depth) {
    Event event = parser.getEvent();
    if (event instanceof AliasEvent alias) {
      return resolve(alias.getAnchor(), depth);
    }
    checkDepth(depth);
    Json value;
    if (event instanceof ScalarEvent scalar) {
      boolean plain = scalar.getTag() == null ? scalar.isPlain() : scalar.getTag().matches(".*:(int|float|bool|null)");
      value = plain ? plain(scalar.getValue()) : Json.of(scalar.getValue());
    } else {
      value = event.is(Event.ID.SequenceStart) ? sequence(depth) : mapping(depth);
    }
    if (event instanceof NodeEvent node && node.getAnchor() != null) {
      anchors.put(node.getAnchor(), value);
    }
    return value;
  }

  private Json resolve(String anchor, int depth) {
    Json value = anchors.get(anchor);
    if (value == null) {
      throw new IllegalArgumentException("unknown anchor '" + anchor + "' referenced");
    }
    aliasedWeight += value.weight();
    if (aliasedWeight > InputLimits.BODY_BYTES) {
      throw new IllegalArgumentException("document contains excessive aliasing");
    }
    checkDepth(depth + value.depth());
    return value;
  }

  private static void checkDepth(int depth) {
    if (depth > InputLimits.DEPTH) {
      throw new IllegalArgumentException("exceeded max depth of " + InputLimits.DEPTH);
    }
  }

  private Json sequence(int depth) {
    List<Json> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(value(depth + 1));
    }
    parser.getEvent();
    return new JsonArray(items);
  }

  private Json mapping(int depth) {
    JsonObject.Builder fields = JsonObject.builder();
    List<JsonObject> merged = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      boolean merge = parser.peekEvent() instanceof ScalarEvent key && key.isPlain() && key.getValue().equals("<<");
      Json key = value(depth + 1);
      Json value = value(depth + 1);
      if (merge) {
        merged.addAll((value instanceof JsonArray several ? several : JsonArray.of(value)).objects());
      } else if (key.depth() > 0 || key instanceof Json.Null) {
        throw new IllegalArgumentException("a map key must be a string, a number or a boolean");
      } else {
        String name = key instanceof Json.Text text ? text.value() : key.toString();
        if (fields.has(name)) {
          onRepeat.accept(name);
        }
        fields.put(name, value);
      }
    }
    parser.getEvent();
    merged.forEach(defaults -> fields.putAll(defaults.map((name, value) -> fields.has(name) ? null : value)));
    return fields.build();
  }

  private static Json plain(String text) {
    if (NULL.contains(text)) {
      return Json.Null.INSTANCE;
    }
    if (TRUE.contains(text) || FALSE.contains(text)) {
      return Json.of(TRUE.contains(text));
    }
    if (text.length() > 400 || "+-.0123456789".indexOf(text.charAt(0)) < 0) {
      return Json.of(text);
    }
    String digits = text.replace("_", "");
    Matcher integer = INTEGER.matcher(digits);
    if (integer.matches()) {
      int form = 0;
      while (integer.group(form + 2) == null) {
        form++;
      }
      BigInteger number = new BigInteger(integer.group(1) + integer.group(form + 2), RADIXES[form]);
      if (number.bitLength() < Long.SIZE) {
        return Json.of(number.longValue());
      }
    }
    if (!REAL.matcher(digits).matches() || Double.isInfinite(Double.parseDouble(digits))) {
      return Json.of(text);
    }
    return Numbers.of(Double.parseDouble(digits));
  }
}
