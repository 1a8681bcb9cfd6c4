package dev.kubesim.http.internal;

import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;

class CelWarmUpTest {
  @Test
  void theServerAcceptsItsDefinition() {
    assertThatNoException().isThrownBy(CelWarmUp::run);
  }
}
