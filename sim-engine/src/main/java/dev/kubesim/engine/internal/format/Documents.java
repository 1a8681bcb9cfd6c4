package dev.kubesim.engine.internal.format;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads the documents of a YAML or JSON file. */
public final class Documents {
  static final int MAX_FILE_MIB = 8;
  static final int MAX_FILE_BYTES = MAX_FILE_MIB << 20;
  static final int MAX_DEPTH = 100;
  static final String TOO_DEEP = "values are nested more than " + MAX_DEPTH + " deep";
  private static final int MAX_REPLAY_MIB = 64;
  private static final int START_LENGTH = 1 << 20;

  private Documents() {}

  static boolean hasKnownExtension(Path file) {
    return endsWith(file, ".yaml") || endsWith(file, ".yml") || endsWith(file, ".json");
  }

  /** Leaves out empty documents. */
  static List<Value> read(Path file, Dialect dialect) {
    String text = text(file);
    List<Value> documents = endsWith(file, ".json")
        ? new JsonDocuments(file.toString(), dialect).parse(text)
        : new YamlDocuments(file.toString(), dialect).parse(text);
    return documents.stream().filter(document -> !document.isNull()).toList();
  }

  /** Reads JSON, whatever the file is called. */
  public static List<Value> readReplay(Path file) {
    return new JsonDocuments(file.toString(), Dialect.REPLAY).parse(text(file, MAX_REPLAY_MIB));
  }

  static String text(Path file) {
    return text(file, MAX_FILE_MIB);
  }

  private static String text(Path file, int mostMib) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes((mostMib << 20) + 1);
      if (bytes.length > mostMib << 20) {
        throw error(file, "the file is larger than the limit of " + mostMib + " MiB");
      }
      try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
        return reader.readAllAsString();
      }
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /** As much of a file of any size as holds its first lines. */
  static String start(Path file) throws IOException {
    try (Reader reader = new UnicodeReader(Files.newInputStream(file))) {
      CharBuffer start = CharBuffer.allocate(START_LENGTH);
      int read;
      do {
        read = reader.read(start);
      } while (read > 0);
      return start.flip().toString();
    }
  }

  static BadScenarioException unreadable(Path path, IOException cause) {
    return error(path, switch (cause) {
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case CharacterCodingException _ -> "the file is not UTF-8 text; save it as UTF-8";
      default -> "cannot be read: " + cause.getMessage();
    });
  }

  static BadScenarioException error(Path path, String problem) {
    return new BadScenarioException(new Origin(path.toString(), 0), problem);
  }

  static boolean endsWith(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
