package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.FileUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FilesProperties {
  @Provide
  Arbitrary<List<String>> edits() {
    Arbitrary<String> paths = Arbitraries.of("a", "b", "c", "a/a", "a/b", "b/a", "c/a", "a/b/c");
    return Combinators
        .combine(Arbitraries.of("write", "append", "read", "mkdir", "mkdirs", "create", "delete", "remove",
            "rename", "move", "copy", "link", "symlink", "real"), paths, paths)
        .as((verb, one, other) -> verb + " " + one + " " + other).list().ofMaxSize(20);
  }

  @Property(tries = 300, seed = "1")
  void editsComeOutAsOnARealDiskWhichTheyNeverTouch(@ForAll("edits") List<String> edits) throws IOException {
    Path root = Files.createTempDirectory("files").toRealPath();
    try {
      List<String> before = FileUser.edits(root, List.of("mkdir a a", "write a/a a", "write b b")).subList(3, 7);

      List<String> simulated = Harness.run(FileUser.class,
          Stream.concat(Stream.of("edits", root.toString()), edits.stream()).toArray(String[]::new));

      assertThat(FileUser.edits(root, List.of())).isEqualTo(before);
      assertThat(simulated).isEqualTo(FileUser.edits(root, edits));
    } finally {
      try (Stream<Path> tree = Files.walk(root)) {
        for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
