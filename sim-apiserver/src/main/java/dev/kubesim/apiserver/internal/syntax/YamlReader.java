package dev.kubesim.apiserver.internal.syntax;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads the first YAML document as Kubernetes does, with {@link YamlScalars}. It works from parser events, so
 * that what aliases expand to is counted before it is used.
 */
public final class YamlReader {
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
      value = scalar(scalar);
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
    Set<String> written = new HashSet<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      boolean merge = parser.peekEvent() instanceof ScalarEvent key && key.isPlain() && key.getValue().equals("<<");
      Json key = value(depth + 1);
      Json value = value(depth + 1);
      if (merge) {
        // Of several merged mappings the first wins, and all of them win over the keys that came before.
        List<JsonObject> merged = (value instanceof JsonArray several ? several : JsonArray.of(value)).objects();
        for (int i = merged.size() - 1; i >= 0; i--) {
          fields.putAll(merged.get(i));
        }
      } else if (key.depth() > 0 || key instanceof Json.Null) {
        throw new IllegalArgumentException("a map key must be a string, a number or a boolean");
      } else {
        String name = key instanceof Json.Text text ? text.value() : key.toString();
        if (!written.add(name)) {
          onRepeat.accept(name);
        }
        fields.put(name, value);
      }
    }
    parser.getEvent();
    return fields.build();
  }

  private static Json scalar(ScalarEvent scalar) {
    String tag = scalar.getTag();
    if (Tag.BINARY.getValue().equals(tag)) {
      return Json.of(YamlScalars.decodeBinary(scalar.getValue()));
    }
    boolean typed = tag == null ? scalar.isPlain() : YamlScalars.isTypedBy(tag);
    Json value = typed ? YamlScalars.resolve(scalar.getValue()) : Json.of(scalar.getValue());
    if (value instanceof Json.Real number && !Double.isFinite(number.value())) {
      throw new IllegalArgumentException("json: unsupported value: " + scalar.getValue());
    }
    return value;
  }
}
