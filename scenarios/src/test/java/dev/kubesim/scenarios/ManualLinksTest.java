package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every page can be reached from the README, and every link leads somewhere. */
class ManualLinksTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]+))?\\)");

  private static List<Path> pagesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".md")).sorted().toList();
    }
  }

  /** As GitHub makes them from headings. */
  private static List<String> anchorsOf(Path page) throws IOException {
    return Files.readAllLines(page).stream().filter(line -> line.matches("#+ .*"))
        .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-')).toList();
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (String folder : List.of(".", "docs", "examples/shop-operator")) {
      for (Path page : pagesIn(ROOT.resolve(folder))) {
        for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
          Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
          if (!Files.exists(target) || (link.group(2) != null && !anchorsOf(target).contains(link.group(2)))) {
            broken.add(page + ": " + link.group());
          }
        }
      }
    }

    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmesTablesHaveEveryPage() throws IOException {
    String readme = Files.readString(ROOT.resolve("README.md"));

    assertThat(readme.substring(readme.indexOf("## Manual")))
        .contains(pagesIn(ROOT.resolve("docs")).stream().map(page -> "(docs/" + page.getFileName() + ")").toList());
  }
}
