package dev.kubesim.engine.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A lambda that a replay has saved, opened after its test class was edited. */
class LambdaTest {
  @TempDir
  static Path folder;

  private static Lambda saved;

  private static URLClassLoader compiled(String members) throws Exception {
    Path classes = Files.createTempDirectory(folder, "classes");
    Path source = Files.writeString(classes.resolve("Shop.java"), """
        public class Shop {
          public interface Code extends java.util.function.Supplier<Object>, java.io.Serializable {}
          static Code keep(Code code) { return code; }
          static Object inner(java.util.function.Supplier<Object> code) { return code.get(); }
          %s
        }""".formatted(members));
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-cp", classes.toString(),
        source.toString())).isZero();
    return new URLClassLoader(new URL[]{classes.toUri().toURL()});
  }

  private static Object resultAfter(String members) throws Exception {
    try (URLClassLoader loader = compiled(members)) {
      return ((Supplier<?>) saved.open(loader)).get();
    }
  }

  @BeforeAll
  static void save() throws Exception {
    try (URLClassLoader loader = compiled("public static Code a(int n) { return keep(() -> inner(() -> n + 1)); }")) {
      saved = Lambda.of((Serializable) loader.loadClass("Shop").getMethod("a", int.class).invoke(null, 4));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"static Code renamed(int m) { return keep(() -> inner(() -> m + 1)); }",
      "static Code a(int n) { keep(() -> inner(() -> n - 1)); return keep(() -> inner(() -> n + 1)); }"})
  void itIsFoundUnderAnotherName(String members) throws Exception {
    assertThat(resultAfter(members)).isEqualTo(5);
  }

  @Test
  void itsOwnEditTakesEffectThoughAnotherTestHasItAsItWas() throws Exception {
    assertThat(resultAfter("""
        static Code a(int n) { return keep(() -> inner(() -> n * 2)); }
        static Code b(int n) { return keep(() -> inner(() -> n + 1)); }""")).isEqualTo(8);
  }

  @Test
  void oneThatIsGoneIsRefused() {
    assertThatThrownBy(() -> resultAfter("static Code b(int n) { return keep(() -> n); }"))
        .hasMessageContaining("no longer in the code");
  }
}
