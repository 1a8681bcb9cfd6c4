package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.internal.syntax.YamlScalars;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.internal.format.Value.Field;
import dev.kubesim.engine.internal.format.Value.Place;
import dev.kubesim.engine.internal.format.Value.Scalar;
import dev.kubesim.engine.internal.format.Value.Sequence;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Turns one file's YAML into values, with aliases and merge keys expanded. */
final class YamlDocuments {
  /** SnakeYAML's time grows with the square of a word's length. This still fits the largest Secret, in base64. */
  private static final int MAX_LINE_LENGTH = 1_500_000;
  private static final int MAX_ALIASED_VALUES = 100_000;
  private static final Tag UNQUOTED = new Tag("!unquoted");

  private final String file;
  private final Dialect dialect;
  private final Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private int aliasedValues;
  private long aliasedText;

  YamlDocuments(String file, Dialect dialect) {
    this.file = file;
    this.dialect = dialect;
  }

  /** Leaves the typing of scalars to {@link YamlScalars}. */
  private static final class Untyped extends Resolver {
    @Override
    public Tag resolve(NodeId kind, String value, boolean implicit) {
      return kind == NodeId.scalar && implicit ? UNQUOTED : super.resolve(kind, value, implicit);
    }
  }

  List<Value> parse(String text) {
    refuseLongLines(text);
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Documents.MAX_FILE_BYTES);
    options.setNestingDepthLimit(Documents.MAX_DEPTH);
    // What aliases expand to is limited instead: a few can be huge, and many can be harmless.
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    StreamReader reader = null;
    try {
      reader = new StreamReader(YamlTabs.toSpaces(text, options));
      Composer composer = new Composer(new ParserImpl(reader, options), new Untyped(), options);
      List<Value> documents = new ArrayList<>();
      while (composer.checkNode()) {
        Node root = composer.getNode();
        documents.add(convert(root, Place.document(origin(root.getStartMark())), 0));
      }
      return documents;
    } catch (MarkedYAMLException e) {
      throw malformed(e);
    } catch (ReaderException e) {
      int line = (int) text.substring(0, text.indexOf(e.getCodePoint()) + 1).lines().count();
      throw new BadScenarioException(new Origin(file, line),
          "not valid YAML: the character U+%04X is not allowed".formatted(e.getCodePoint()));
    } catch (YAMLException | NumberFormatException e) {
      String message = String.valueOf(e.getMessage());
      throw new BadScenarioException(new Origin(file, reader == null ? 0 : reader.getLine() + 1),
          message.startsWith("Nesting Depth") ? Documents.TOO_DEEP : "not valid YAML: " + message);
    }
  }

  private void refuseLongLines(String text) {
    int[] lengths = text.lines().mapToInt(String::length).toArray();
    for (int i = 0; i < lengths.length; i++) {
      if (lengths[i] > MAX_LINE_LENGTH) {
        throw new BadScenarioException(new Origin(file, i + 1),
            "the line is longer than the limit of " + MAX_LINE_LENGTH + " characters");
      }
    }
  }

  private BadScenarioException malformed(MarkedYAMLException e) {
    Origin at = origin(e.getProblemMark());
    int start = origin(e.getContextMark()).line();
    // An unclosed quote or bracket is noticed far below the line that needs the fix.
    String context = start > 0 && start != at.line() ? " (" + e.getContext() + " from line " + start + ")" : "";
    // A password that begins with * is taken for an alias, and must not be quoted back.
    String problem = String.valueOf(e.getProblem())
        .replaceFirst("(?s)^(found undefined (alias|tag handle)).*",
            "$1; a value that begins with * or ! needs quotes");
    return new BadScenarioException(at, ("not valid YAML: " + problem + context).replaceAll("\\p{Cntrl}", " "));
  }

  private Value convert(Node node, Place place, int depth) {
    if (depth > Documents.MAX_DEPTH) {
      throw new BadScenarioException(place.origin(), Documents.TOO_DEEP + ", or an alias contains itself");
    }
    if (!seen.add(node)) {
      countAliased(node, place);
    }
    return switch (node) {
      case MappingNode mapping -> mapping(mapping, place, depth + 1);
      case SequenceNode sequence -> new Sequence(sequence.getValue().stream()
          .map(item -> convert(item, place.item(origin(item.getStartMark())), depth + 1)).toList(), place);
      default -> scalar((ScalarNode) node, place);
    };
  }

  private void countAliased(Node node, Place place) {
    aliasedValues++;
    aliasedText += node instanceof ScalarNode scalar ? scalar.getValue().length() : 0;
    if (aliasedValues > MAX_ALIASED_VALUES || aliasedText > Documents.MAX_FILE_BYTES) {
      throw new BadScenarioException(place.origin(), "aliases expand past the limit of " + MAX_ALIASED_VALUES
          + " values or " + Documents.MAX_FILE_MIB + " MiB of text");
    }
  }

  private Value mapping(MappingNode node, Place place, int depth) {
    MappingBuilder builder = new MappingBuilder(dialect);
    for (NodeTuple tuple : node.getValue()) {
      Origin at = origin(tuple.getKeyNode().getStartMark());
      if (!(convert(tuple.getKeyNode(), new Place(at, "a key"), depth) instanceof Scalar key)) {
        throw new BadScenarioException(at, "a key must be text; if this is a template, render it first");
      }
      Value value = convert(tuple.getValueNode(), Place.field(at, key.written()), depth);
      if (key.written().equals("<<") && tuple.getKeyNode().getTag().equals(UNQUOTED)) {
        // Of several merged mappings, the first wins.
        List<Value> sources = value instanceof Sequence several ? several.items().reversed() : List.of(value);
        sources.forEach(source -> builder.merge(source.asMapping()));
      } else {
        String jsonKey = key.json() instanceof Json.Text(String text) ? text : key.json().toString();
        builder.put(key.written(), new Field(jsonKey, value));
      }
    }
    return builder.build(place);
  }

  private static Scalar scalar(ScalarNode node, Place place) {
    String text = node.getValue();
    if (node.getTag().equals(Tag.BINARY)) {
      try {
        text = YamlScalars.decodeBinary(text);
      } catch (IllegalArgumentException e) {
        throw new BadScenarioException(place.origin(), String.valueOf(e.getMessage()));
      }
    }
    boolean typed = node.getTag().equals(UNQUOTED) || YamlScalars.isTypedBy(node.getTag().getValue());
    return new Scalar(text, typed ? YamlScalars.resolve(text) : Json.of(text), place);
  }

  private Origin origin(@Nullable Mark mark) {
    return new Origin(file, mark == null ? 0 : mark.getLine() + 1);
  }
}
