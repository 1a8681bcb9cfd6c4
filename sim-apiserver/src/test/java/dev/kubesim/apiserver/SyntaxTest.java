package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.internal.syntax.GoDuration;
import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The small text formats that the server, the controllers and scenario files share. */
class SyntaxTest {
  @ParameterizedTest
  @CsvSource({"0, PT0S", "1m30s, PT90S", "-1.5h, PT-90M", ".5s, PT0.5S", "1.s, PT1S", "+2µs, PT0.000002S",
      "2562047h47m16.854775807s, PT2562047H47M16.854775807S"})
  void aDurationIsExact(String text, Duration duration) {
    assertThat(GoDuration.parse(text)).contains(duration);
    assertThat(GoDuration.parse(GoDuration.format(duration))).contains(duration);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", "1", "s", ".s", "1d", "1 s", "1s ", "1s-1s", "2562048h"})
  void whatGoRefusesIsNoDuration(String text) {
    assertThat(GoDuration.parse(text)).isEmpty();
  }

  @Test
  void aTimeNeedsItsSecondsAndItsOffset() {
    assertThat(Times.parse("2024-02-29T01:02:03.5+01:00")).contains(Instant.parse("2024-02-29T00:02:03.500Z"));
    assertThat(Times.parseMicros("2024-02-29T01:02:03.000004Z")).contains(Instant.parse("2024-02-29T01:02:03.000004Z"));
    assertThat(Times.parseMicros("2024-02-29T01:02:03.0000040Z")).isEmpty();
    assertThat(List.of("", "2024-02-29T01:02Z", "2024-02-29T01:02:03", "2023-02-29T01:02:03Z", "2024-02-29t01:02:03z"))
        .allMatch(text -> Times.parse(text).isEmpty());
  }

  @Test
  void anAddressHasNoZoneAndNoLeadingZero() {
    assertThat(List.of("::", "fe80::1", "::ffff:10.0.0.1")).allMatch(Addresses::isV6).noneMatch(Addresses::isV4);
    assertThat(List.of("fe80::1%1", "010.0.0.1", "10.0.1", "1::2::3", "١.0.0.1", "abc", ""))
        .noneMatch(Addresses::isAddress);
  }

  @Test
  void yamlIsReadAsKubectlReadsIt() {
    assertThat(object("a: 1, <<: [{a: 2, b: 2, c: 2}, {b: 3}], c: 4, d: !!binary aGk="))
        .isEqualTo(Json.parseObject("{\"a\": 2, \"b\": 2, \"c\": 4, \"d\": \"hi\"}"));
    assertThatIllegalArgumentException().isThrownBy(() -> object("a: .inf")).withMessageContaining("unsupported value");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      .a[-1:].i            | 3
      .a[:2].i             | 1 2
      .a[5:].i             | ''
      .a[?( @.i != 2 )].i  | 1 3
      """)
  void aPathSelects(String path, String values) {
    assertThat(String.join(" ",
        JsonPath.select(path, object("a: [{i: 1}, {i: 2}, {i: 3}]")).stream().map(JsonPath::plain).toList()))
        .isEqualTo(values);
  }

  @ParameterizedTest
  @ValueSource(strings = {"..i", ".a[0,1]", ".a[?(@.i > 1)]"})
  void aPathOfAnotherFormIsRefusedByName(String path) {
    assertThat(JsonPath.isKnown(path)).isFalse();
    assertThatIllegalArgumentException().isThrownBy(() -> JsonPath.select(path, object("a: [{i: 1}]")))
        .withMessageContaining(path);
  }
}
