package com.example;

import dev.kubesim.junit.SimScenarios;

class ScenariosTest {
  /** Each scenario file is a test, and so is each replay file. */
  @SimScenarios(value = "src/test/scenarios", seeds = 50)
  void scenarios() {}
}
