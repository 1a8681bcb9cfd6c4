package dev.kubesim.controllers.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimestampsTest {
  @ParameterizedTest
  @ValueSource(strings = {"2024-02-29T23:59:07Z", "2024-03-01T00:59:07+01:00", "2024-02-29T23:59:07.000Z"})
  void readsEachFormOfATime(String text) {
    assertThat(Timestamps.parse(text)).contains(Instant.parse("2024-02-29T23:59:07Z"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "2023-02-29T23:59:07Z", "2024-02-29T24:59:07Z", "2024-02-29 23:59:07Z", "yesterday"})
  void anythingElseIsNoTime(String text) {
    assertThat(Timestamps.parse(text)).isEmpty();
  }
}
