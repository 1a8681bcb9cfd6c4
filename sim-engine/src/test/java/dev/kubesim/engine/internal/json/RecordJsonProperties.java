package dev.kubesim.engine.internal.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.apiserver.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

class RecordJsonProperties {
  sealed interface Tree {}

  record Leaf(int size, DayOfWeek day) implements Tree {}

  record Fork(List<Tree> branches) implements Tree {}

  record Everything(String text, long number, double real, Duration time, Instant instant, BigInteger big, BitSet bits,
      SortedSet<String> sorted, Map<Leaf, Optional<Path>> places, Tree tree, JsonObject json, @Nullable Leaf absent) {}

  private static final Tree TREE = new Fork(List.of(new Leaf(1, DayOfWeek.MONDAY), new Fork(List.of())));

  private static <T> byte[] written(T value, Class<T> type) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    RecordJson.write(value, type, bytes);
    return bytes.toByteArray();
  }

  @Property(tries = 200, seed = "1")
  void aValueComesBackFromOneLine(@ForAll String text, @ForAll long number, @ForAll double real) throws IOException {
    Everything value =
        new Everything(text + "\n\r\ud800", number, real / (number % 3), Duration.ofSeconds(number / 2, 7),
            Instant.MAX, BigInteger.valueOf(number).pow(4), BitSet.valueOf(new long[]{number}),
            new TreeSet<>(List.of(text, "b")), Map.of(new Leaf(0, DayOfWeek.FRIDAY), Optional.of(Path.of("a/b"))), TREE,
            JsonObject.EMPTY.with("n", number), null);
    byte[] bytes = written(value, Everything.class);
    String line = new String(bytes, StandardCharsets.UTF_8);

    assertThat(line).hasLineCount(1);
    assertThat(RecordJson.read(line, Everything.class)).isEqualTo(value);
    assertThat(RecordJson.read(new ByteArrayInputStream(bytes), Everything.class)).isEqualTo(value);
  }

  @Example
  void whatIsCutShortOrOfAnotherShapeIsRefused() throws IOException {
    String whole = new String(written(TREE, Tree.class), StandardCharsets.UTF_8).strip();

    for (int length = 0; length < whole.length(); length++) {
      assertRefused(whole.substring(0, length));
    }
    List.of(whole + whole, "null", whole.replace("size", "width"), whole.replace("1,", "\"1\","),
        whole.replace("1,", "null,"), whole.replace("1,", "4294967297,"), whole.replace("MONDAY", "SOMEDAY"),
        whole.replace("Leaf", "Twig"), whole.replace("[]", "[null]"), whole.replace("[]", "[],\"more\":1"))
        .forEach(RecordJsonProperties::assertRefused);
  }

  private static void assertRefused(String line) {
    assertThatThrownBy(() -> RecordJson.read(line, Tree.class), line).isInstanceOf(IOException.class);
  }
}
