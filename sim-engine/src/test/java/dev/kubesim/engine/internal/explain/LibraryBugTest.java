package dev.kubesim.engine.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.trace.Library;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryBugTest {
  @ParameterizedTest
  @CsvSource({"5.2.5, false", "5.3.0, true", "5.3.4.redhat-00001, true", "5.3.5, false", "5.10.0, false", "'', false"})
  void onlyTheAffectedReleasesAreBlamed(String release, boolean blamed) {
    assertThat(LibraryBug.DROPS_EVENT.in(Map.of(Library.OPERATOR_SDK, release)).isPresent()).isEqualTo(blamed);
  }

  @Test
  void anElectionOfTheUsersOwnIsNotBlamedOnFabric8() {
    assertThat(LibraryBug.LEADS_BEFORE_WRITING.in(Map.of(Library.FABRIC8, "7.5.2"))).isEmpty();
    assertThat(LibraryBug.LEADS_BEFORE_WRITING.in(Map.of(Library.FABRIC8_ELECTOR, "7.5.2")).orElseThrow().usualFix())
        .startsWith("use fabric8 7.7.0 or newer");
  }
}
