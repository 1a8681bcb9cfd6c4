package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.scenario.BadScenarioException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CelAndEditsTest {
  private static final String OWNS_ITS_COUNT = "{cel: {each: webapp, rule: 'size(owned) == self.spec.replicas'}}";

  private static Trial shop(String operator) {
    return new Trial("main: dev.kubesim.samples.webapp." + operator, "")
        .and("setup: [manifests/webapp-crd.yaml, manifests/shop.yaml]\ncluster: {controllers: false}");
  }

  @Test
  void podsFollowEditsThatComeFromTheSchema() {
    assertThat(shop("WebAppOperator").and("steps: [{generate: {count: [1, 4], steps: [{edit: webapp/shop}]}}]")
        .and("eventually: [" + OWNS_ITS_COUNT + "]").report(10)).startsWith("HELD").contains("eventually[0].cel");
  }

  @Test
  void anEditThatBreaksARuleIsFoundAndNamed() {
    assertThat(shop("WebAppOperator")
        .and("steps: [{generate: {steps: [{edit: {target: webapp/shop, fields: [spec.replicas]}}]}}]")
        .and("eventually: [{cel: 'size(pods) < 7'}]").report(40))
        .startsWith("FAILED").contains("sets spec.replicas of WebApp shop to 7", "false, with 7 pods");
  }

  @Test
  void aRuleThatCannotBeJudgedProvesNothing() {
    assertThat(shop("WebAppOperator").and("always: [{cel: 'pods.all(p, p.spec.hostname != \"\")'}]").report(1))
        .startsWith("INCONCLUSIVE").contains("no such key: hostname");
    assertThat(shop("WebAppOperator").and("eventually: [{cel: {each: job, rule: 'has(self.status)'}}]").report(1))
        .startsWith("INCONCLUSIVE").contains("never had an object to judge");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|',
      textBlock = """
          always: [{cel: 'size(pdos) < 9'}]                                        | has no such kind
          always: [{cel: 'size(pods) <'}]                                          | mismatched input
          always: [{cel: 'size(owned) < 9'}]                                       | need "each"
          steps: [{edit: {target: webapp/shop, fields: [spec.size], choice: 0}}]   | WebApp has no field spec.size
          fakes: [{type: java.lang.String, class: java.lang.String}]               | must be an interface
          fakes: [{type: java.lang.Runnable, class: java.lang.Thread, replaces: [a]}] | CLASS#METHOD
          """)
  void aMistakeIsNamed(String spec, String problem) {
    assertThatThrownBy(() -> shop("WebAppOperator").and(spec).report(1)).isInstanceOf(BadScenarioException.class)
        .hasMessageContaining(problem);
  }
}
