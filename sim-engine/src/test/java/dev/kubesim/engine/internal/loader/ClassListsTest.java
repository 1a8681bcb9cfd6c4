package dev.kubesim.engine.internal.loader;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassListsTest {
  private static final List<Path> CLASSPATH = List.of(Path.of("/shop/classes"), Path.of("/shop/lib.jar"));

  @TempDir
  Path folder;

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  @Test
  void aListKeepsItsOrderAndDropsWhatNoLongerLoads() {
    new ClassLists(folder).update(CLASSPATH, List.of("a.Gone", "a.Café", "a.Second"));
    new ClassLists(folder).update(CLASSPATH, List.of("a.Second", "a.New", "a.Café"));

    assertThat(new ClassLists(folder).read(CLASSPATH)).containsExactly("a.Café", "a.Second", "a.New");
    assertThat(new ClassLists(folder).read(CLASSPATH.reversed())).isEmpty();
  }

  @Test
  void aDamagedListIsReplaced() throws IOException {
    ClassLists lists = new ClassLists(folder);
    lists.update(CLASSPATH, List.of("a.A"));
    Files.write(files().getFirst(), new byte[]{(byte) 0xff, 0});

    assertThat(lists.read(CLASSPATH)).isEmpty();
    lists.update(CLASSPATH, List.of("a.B"));
    assertThat(lists.read(CLASSPATH)).containsExactly("a.B");
  }

  @Test
  void aCacheThatCannotBeWrittenKeepsNothing() throws IOException {
    ClassLists lists = new ClassLists(Files.createFile(folder.resolve("file")).resolve("classes"));
    lists.update(CLASSPATH, List.of("a.A"));

    assertThat(lists.read(CLASSPATH)).isEmpty();
  }

  @Test
  void theOldestListGoesWhenThereAreTooMany() throws IOException {
    ClassLists lists = new ClassLists(folder);
    lists.update(CLASSPATH, List.of("a.A"));
    Files.setLastModifiedTime(files().getFirst(), FileTime.fromMillis(1000));
    for (int i = 0; i < ClassLists.MOST_LISTS; i++) {
      lists.update(List.of(Path.of("/other-" + i)), List.of("a.A"));
    }

    assertThat(files()).hasSize(ClassLists.MOST_LISTS);
    assertThat(lists.read(CLASSPATH)).isEmpty();
  }

  @Test
  void theListsAreInTheUsersCacheIfThereIsOne() {
    String home = folder.toString();
    ClassLists.inCache(Map.of(), home).orElseThrow().update(CLASSPATH, List.of("a.A"));
    ClassLists.inCache(Map.of("XDG_CACHE_HOME", home + "/other"), home).orElseThrow().update(CLASSPATH, List.of("a.B"));

    assertThat(new ClassLists(folder.resolve(".cache/kubesim/classes")).read(CLASSPATH)).containsExactly("a.A");
    assertThat(new ClassLists(folder.resolve("other/kubesim/classes")).read(CLASSPATH)).containsExactly("a.B");
    assertThat(ClassLists.inCache(Map.of("XDG_CACHE_HOME", ""), "?")).isEmpty();
    assertThat(ClassLists.inCache(Map.of(), "/home/jos\ud800")).isEmpty();
  }
}
