package dev.kubesim.engine.internal.pod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.scenario.Origin;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineProperties {
  private static final Map<String, String> ENV = Map.of("MODE", "fast", "OPTS", "-Xmx1g -Da=opts");

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      args: [--mode, $(MODE), $(NONE), $$(MODE)]                      | [--mode, fast, $(NONE), $(MODE)] | {}
      command: [/app/bin/start, -v], args: [x]                        | [-v, x]    | {}
      command: [/usr/bin/java, -Da=b=c, -Dd, -jar, a.jar], args: [-De] | [-De]     | {a=b=c, d=}
      args: [java, -cp, "lib/*", --add-opens, a/b=c, com.example.Main, x] | [x]    | {}
      command: [java, -jar]                                           | []         | {}
      command: [sh, -c, "exec java $OPTS -jar a.jar 'x y' ${MODE}"]   | [x y, fast] | {a=opts}
      """)
  void aContainersCommandGivesArgumentsAndProperties(String keys, String args, String properties) {
    CommandLine line = CommandLine.of(container(keys), ENV);

    assertThat(line.args()).hasToString(args);
    assertThat(line.properties()).hasToString(properties);
    assertThat(line.script()).isFalse();
  }

  @Test
  void aLongerScriptIsNotGuessedAt() {
    assertThat(CommandLine.of(container("command: [bash, -ec, 'java -jar a.jar x; sleep 1']"), ENV))
        .isEqualTo(new CommandLine(List.of(), new TreeMap<>(), true));
  }

  @Test
  void aLaunchersVariablesCountOnlyInAnImage() {
    Map<String, String> env = Map.of("JAVA_TOOL_OPTIONS", "-Da=\"x y\" -Db=1", "JAVA_OPTS", "-Db=2");

    assertThat(CommandLine.of(JsonObject.EMPTY, env).properties()).hasToString("{a=x y, b=1}");
    assertThat(CommandLine.of(container("tty: false"), env).properties()).hasToString("{a=x y, b=2}");
  }

  @Property(tries = 200, seed = "1")
  void escapedTextAndAValueAreNeverExpanded(@ForAll("texts") String text, @ForAll("texts") String value) {
    assertThat(Environment.expand(text.replace("$", "$$") + "$(A)", Map.of("A", value))).isEqualTo(text + value);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("$()A\\1 ").ofMaxLength(12);
  }

  private static JsonObject container(String keys) {
    return (JsonObject) ScenarioParts.parse("{image: a, " + keys + "}", new Origin("test", 0));
  }
}
