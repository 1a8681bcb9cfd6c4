package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.WIDGETS;
import static dev.kubesim.apiserver.Api.causes;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Formats, CEL's libraries and its costs, each as kube-apiserver 1.34.3 answered. */
class SchemaLanguageTest {
  private final Api api = new Api();

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      duration   | PT5M                        | P1Y
      duration   | 3 days                      | 5
      uri        | jdbc:postgresql://db:5432/x | http://a b/
      uri        | https://a.example/a b       | https://a.example:port/
      email      | Ann <a@b.example>           | a b@c
      byte       | eA==                        | ''
      hostname   | A.Example.COM               | a_b.com
      ipv4       | 01.2.3.4                    | 256.1.1.1
      isbn10     | 0-306-40615-2               | 0306406153
      creditcard | 4111 1111 1111 1111         | 4111111111111112
      """)
  void aFormatAcceptsOneTextAndRefusesAnother(String format, String good, String bad) {
    ok(api.define("properties: {t: {type: string, format: " + format + "}}"));
    assertThat(causes(api.create(WIDGETS, "spec: {t: '" + bad + "'}"))).containsExactly("spec.t TypeInvalid");
    ok(api.create(WIDGETS, "spec: {t: '" + good + "'}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"string(ip('2001:DB8::1')) == '2001:db8::1' && !isIP('::ffff:1.2.3.4')",
      "cidr('10.0.0.0/8').containsIP('10.1.1.1') && !cidr('10.0.0.0/8').containsIP(ip('11.1.1.1'))",
      "cidr('10.1.0.0/8').masked() == cidr('10.0.0.0/8') && string(cidr('10.1.0.0/8').ip()) == '10.1.0.0'",
      "semver('1.2.3').isLessThan(semver('1.10.0')) && !isSemver('v1.2') && semver('v01.2', true).minor() == 2",
      "!format.dns1123Label().validate('a').hasValue()",
      "format.named('labelValue').value().validate('a b').hasValue()",
      "isURL('https://a.example/{id}') && url('https://[::1]:80/b c?x=1&x=2').getQuery()['x'] == ['1', '2']",
      "sign(quantity('1')) == 1 && [duration('1s')].sum() == duration('1s')"})
  void aRuleOfKubernetesOwnLibrariesHolds(String rule) {
    ok(api.define("x-kubernetes-validations: [{rule: \"" + rule + "\"}]"));
    ok(api.create(WIDGETS, "spec: {}"));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      422 | type: array, items: {type: string}                               | self.all(x, self.exists_one(y, x == y))
      201 | type: array, items: {type: string, maxLength: 60}, maxItems: 100 | self.all(x, self.exists_one(y, x == y))
      422 | type: array, items: {type: string}                               | self.all(x, x.contains('a'))
      201 | type: array, items: {type: string}                               | self.all(x, x.startsWith('a'))
      201 | type: string                                                     | self == oldSelf
      201 | type: object, additionalProperties: {type: string}               | self.all(k, k.matches('^a+$'))
      422 | type: array, items: {type: integer}, maxItems: 3                 | self.sort() == self
      """)
  void aDefinitionIsRefusedForARuleThatCouldCostTooMuch(int code, String schema, String rule) {
    assertThat(
        api.define("properties: {a: {" + schema + ", x-kubernetes-validations: [{rule: \"" + rule + "\"}]}}").code())
        .isEqualTo(code);
  }

  /** Only the CEL library's message tells these two apart. */
  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      501 | jsonpatch.escapeKey('a') == 'a'
      422 | nonsense.escapeKey('a') == 'a'
      """)
  void aFunctionThatKubernetesHasIsNotCalledInvalid(int code, String rule) {
    assertThat(api.define("x-kubernetes-validations: [{rule: \"" + rule + "\"}]").code()).isEqualTo(code);
  }
}
