package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.internal.shared.CelExpression;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule here is accepted or refused as kube-apiserver 1.34.3 does, or else is named as a doubt. */
class RuleCostTest {
  private static final String FIELDS = """
      properties: {s: {type: string, maxLength: 20}, u: {type: string}, b: {type: boolean},
       l: {type: array, maxItems: 9, items: {type: string, maxLength: 20}},
       set: {type: array, maxItems: 9, x-kubernetes-list-type: set, items: {type: string, maxLength: 20}},
       m: {type: object, maxProperties: 9, additionalProperties: {type: string, maxLength: 20}},
       o: {type: array, maxItems: 9, items: {type: object, properties: {
        v: {type: array, maxItems: 4, items: {type: string, maxLength: 9}}}}}}""".replace("\n", "");

  private static ApiResponse define(String rule) {
    return new Api().define(FIELDS + ", x-kubernetes-validations: [{rule: \"" + rule + "\"}]");
  }

  private static List<String> doubts(String rule) {
    return CelExpression.doubtsAbout(ok(define(rule)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"url(self.s).getHost().matches('a')", "string(self.b).matches('a')", "self.m.a.matches('a')",
      "self.?l.orValue([]).all(x, x == 'a')", "self.l.min().matches('a')", "self.u.replace('a', self.u).matches('a')"})
  void aRuleOverAValueOfUnknownSizeIsRefused(String rule) {
    assertThat(define(rule).object().text("message")).contains("exceeds budget");
  }

  @ParameterizedTest
  @ValueSource(strings = {"self == oldSelf", "self.set == oldSelf.set", "self.m.all(k, self.m[k].matches('a'))",
      "self.?s.orValue('') == 'a'", "self.l.join(',').matches('a')", "self.s.split(',').all(x, x == 'a')",
      "quantity(self.s).isGreaterThan(quantity('1'))", "self.s.replace('a', 'bb').matches('a')"})
  void aSoundRuleIsAcceptedWithNoDoubt(String rule) {
    assertThat(doubts(rule)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      self.o.filter(x, has(x.v)).all(x, x.v.all(y, y != '')) | cannot work out the cost
      self.?s.optMap(x, x.matches('a')).orValue(true)        | cannot work out the cost
      self.set == self.l                                     | as an ordered one
      size(self.set + self.l) < 5                            | as an ordered one
      """)
  void whatARealServerMayTreatOtherwiseIsNamed(String rule, String doubt) {
    assertThat(doubts(rule)).singleElement().asString().contains(rule, doubt);
  }
}
