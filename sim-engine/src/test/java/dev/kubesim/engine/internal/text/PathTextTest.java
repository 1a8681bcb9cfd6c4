package dev.kubesim.engine.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathTextTest {
  @ParameterizedTest
  @ValueSource(strings = {"*", "lib/*", "C:\\lib\\*"})
  void aStarIsRespeltOnWindowsAlone(String entry) {
    String respelt = PathText.spell(entry, '\\');

    assertThat(respelt).doesNotContain("*").hasSameSizeAs(entry).endsWith(PathText.spell("*", '\\'));
    assertThat(PathText.spell(respelt, '\\')).isEqualTo(respelt);
    assertThat(PathText.spell(entry, '/')).isEqualTo(entry);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lib/a.jar", "lib/a*", "*/classes"})
  void anEntryThatIsNoWildcardIsLeftAsItIs(String entry) {
    assertThat(PathText.spell(entry, '\\')).isEqualTo(entry);
  }
}
