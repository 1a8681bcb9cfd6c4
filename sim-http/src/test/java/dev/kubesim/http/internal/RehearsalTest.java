package dev.kubesim.http.internal;

import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;

class RehearsalTest {
  @Test
  void theServerAcceptsItsDefinition() {
    assertThatNoException().isThrownBy(Rehearsal::run);
  }
}
