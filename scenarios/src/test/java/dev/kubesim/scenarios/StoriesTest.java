package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.result.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The steps that matter, in the failures that the broken samples really have. */
class StoriesTest {
  private static Failure failureOf(Path sample) {
    return Samples.caught(sample).failures().getFirst().failure();
  }

  @Test
  void storiesAreShort() {
    List<Integer> lengths = Samples.broken().stream().map(it -> failureOf(it).story().size()).sorted().toList();

    assertThat(lengths.getFirst()).isPositive();
    assertThat(lengths.get(lengths.size() / 2)).isLessThanOrEqualTo(8);
    assertThat(lengths.getLast()).isLessThanOrEqualTo(14);
  }

  /** Times, versions and counts shift with the schedule, so each number in a golden file is a 0. */
  @ParameterizedTest
  @ValueSource(strings = {"bugs/certificate-before-issuer", "bugs/edit-waits-behind-resync",
      "catalogue/broken/disputed-label", "libraries/affected/judges-by-own-lease"})
  void aStoryIsItsGoldenFile(String sample) {
    String story = failureOf(Path.of("./" + sample + ".yaml")).story().stream()
        .map(line -> (line.who() + " | " + line.what() + " | " + line.note()).strip())
        .collect(Collectors.joining("\n"));

    assertThat(Path.of("src/test/resources/stories", Path.of(sample).getFileName() + ".txt"))
        .hasContent(story.replaceAll("\\p{XDigit}{8}(-\\p{XDigit}+){4}|\\d+([-.]\\d+)?", "0"));
  }

  @Test
  void theReadmeShowsWhatIsReallyPrinted() throws IOException {
    String report = Samples.report(Samples.caught(Path.of("./bugs/scale-up-over-creates.yaml")));
    String account = report.substring(0, report.indexOf('\n', report.indexOf("Usual fix: ")));

    assertThat(Files.readString(Path.of("../README.md")).replace("\r", "")).contains(account);
  }
}
