package dev.kubesim.engine.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Writes and reads values whose JSON follows from their declared types, so that a new component needs no code here. A
 * record is an object, a map is a list of pairs, and a case of a sealed interface is an object with its name as the one
 * key. Only the release that wrote such JSON can read it: files that users keep have formats of their own.
 */
public final class RecordJson {
  /** A whole scenario, with its manifests, is one string. */
  private static final JsonFactory FACTORY = JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
      .streamReadConstraints(StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build()).build();

  private RecordJson() {}

  /** Writes one line, and leaves {@code out} open. */
  public static <T> void write(T value, Class<T> type, OutputStream out) throws IOException {
    try (JsonGenerator generator = FACTORY.createGenerator(out)) {
      new RecordWriter(generator).write(value, type);
      generator.writeRaw('\n');
    }
  }

  /** Reads all of {@code in}. A field that is missing, unknown or of another type is an {@link IOException}. */
  public static <T> T read(InputStream in, Class<T> type) throws IOException {
    return whole(FACTORY.createParser(in), type);
  }

  /** As {@link #read(InputStream, Class)}, for one line. */
  public static <T> T read(String line, Class<T> type) throws IOException {
    return whole(FACTORY.createParser(line), type);
  }

  private static <T> T whole(JsonParser parser, Class<T> type) throws IOException {
    try (parser) {
      parser.nextToken();
      Object value = new RecordReader(parser).read(type);
      if (value == null || parser.nextToken() != null) {
        throw new JsonParseException(parser, "expected one " + type.getSimpleName());
      }
      return type.cast(value);
    } catch (JsonParseException e) {
      // The rest of its message quotes the input.
      throw new IOException(e.getOriginalMessage(), e);
    }
  }
}
