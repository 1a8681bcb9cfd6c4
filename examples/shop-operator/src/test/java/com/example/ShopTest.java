package com.example;

import dev.kubesim.junit.Checks;
import dev.kubesim.junit.SimTest;
import dev.kubesim.junit.Simulation;

class ShopTest {
  @SimTest(seeds = 50)
  void getsItsPods(Simulation sim) {
    sim.main(ShopOperator.class).setup("k8s").eventually(Checks.count("Pod", "shop=books").exactly(2)).run();
  }
}
