package dev.kubesim.engine.internal.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.kubesim.apiserver.internal.syntax.YamlScalars;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.internal.format.Value.Field;
import dev.kubesim.engine.internal.format.Value.Place;
import dev.kubesim.engine.internal.format.Value.Scalar;
import dev.kubesim.engine.internal.format.Value.Sequence;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Turns one file's JSON into values. A YAML parser would refuse some of it, such as indentation with tabs. */
final class JsonDocuments {
  private static final JsonFactory FACTORY = new JsonFactory();
  /** The parts of Jackson's messages that are meant for a programmer who configures it. */
  private static final String PARSER_DETAIL = "Source: [^;]*; |: enable `.*| \\(not recognized as one since .*"
      + "|(?<=Unrecognized token) '.*?'(?=:)";

  private final String file;
  private final Dialect dialect;

  JsonDocuments(String file, Dialect dialect) {
    this.file = file;
    this.dialect = dialect;
  }

  /** Like kubectl, takes several documents one after another. */
  List<Value> parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      List<Value> documents = new ArrayList<>();
      try {
        while (parser.nextToken() != null) {
          documents.add(value(parser, Place.document(origin(parser)), 0));
        }
      } catch (JsonProcessingException e) {
        throw new BadScenarioException(new Origin(file, parser.currentLocation().getLineNr()),
            "not valid JSON: " + e.getOriginalMessage().replaceAll(PARSER_DETAIL, ""));
      }
      return documents;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Value value(JsonParser parser, Place place, int depth) throws IOException {
    if (depth > (dialect == Dialect.REPLAY ? 2 : 1) * Documents.MAX_DEPTH) {
      throw new BadScenarioException(place.origin(), Documents.TOO_DEEP);
    }
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      MappingBuilder builder = new MappingBuilder(dialect);
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        Place field = Place.field(origin(parser), key);
        parser.nextToken();
        builder.put(key, new Field(key, value(parser, field, depth + 1)));
      }
      return builder.build(place);
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<Value> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, place.item(origin(parser)), depth + 1));
      }
      return new Sequence(items, place);
    }
    String text = parser.getText();
    return new Scalar(text, parser.hasToken(JsonToken.VALUE_STRING) ? Json.of(text) : YamlScalars.resolve(text), place);
  }

  private Origin origin(JsonParser parser) {
    return new Origin(file, parser.currentTokenLocation().getLineNr());
  }
}
