package dev.kubesim.engine;

import dev.kubesim.engine.internal.files.FolderLock;
import dev.kubesim.engine.internal.files.ResultFiles;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one shard of a command found. Only the release that wrote such a file need read it.
 *
 * @param errors a message for each scenario that could not be run
 */
public record ShardFile(Shard shard, List<ShardResult> results, List<String> errors) implements Serializable {
  private static final String SUFFIX = ".shard";

  /**
   * All shards together.
   *
   * @param missing names the shards that there was no file for; empty if there is none
   */
  public record Merged(List<ShardResult> results, List<String> errors, String missing) {}

  /** Saves it in {@code folder}, whole or not at all. It replaces only a file of the same scenarios and seed. */
  public Path write(Path folder) throws IOException {
    return FolderLock.holding(folder, () -> {
      String name = shard.index() + "-of-" + shard.count();
      Path file = folder.resolve(name + SUFFIX);
      for (int number = 2; isOfAnotherSearch(file); number++) {
        file = folder.resolve(name + "-" + number + SUFFIX);
      }
      return ResultFiles.write(file, this, ShardFile.class);
    });
  }

  private boolean isOfAnotherSearch(Path file) {
    try {
      List<String> earlier = ResultFiles.read(file, ShardFile.class).searches();
      return !searches().containsAll(earlier);
    } catch (IOException noneOrOfAnotherRelease) {
      return false;
    }
  }

  private List<String> searches() {
    return results.stream().map(found -> found.scenario().name() + " " + found.seed() + " " + found.strategy())
        .toList();
  }

  /** Joins these files, and those anywhere in these folders; or throws {@link BadScenarioException}. */
  public static Merged merge(List<Path> filesOrFolders) {
    SortedMap<Integer, ShardFile> shards = new TreeMap<>();
    for (Path file : filesOrFolders.stream().flatMap(path -> find(path).stream()).distinct().toList()) {
      ShardFile next = read(file);
      if (shards.values().stream().limit(1).anyMatch(first -> !first.belongsWith(next))) {
        throw refusal(file,
            "this shard is of another search: all need the same N, scenarios, --seed, --runs and options");
      }
      if (shards.put(next.shard.firstBlock(), next) != null) {
        throw refusal(file, "shard " + next.shard + " is here twice");
      }
    }
    if (shards.isEmpty()) {
      throw refusal(filesOrFolders.getFirst(),
          "found no " + SUFFIX + " file; kubesim run --shard I/N saves one under --out");
    }
    String missing = missing(shards);
    List<ShardFile> all = List.copyOf(shards.values());
    return new Merged(IntStream.range(0, all.getFirst().results.size())
        .mapToObj(i -> ShardResult.sum(all.stream().map(file -> file.results.get(i)).toList(), missing)).toList(),
        all.stream().flatMap(file -> file.errors.stream()).distinct().toList(), missing);
  }

  private boolean belongsWith(ShardFile other) {
    return shard.count() == other.shard.count() && results.size() == other.results.size()
        && IntStream.range(0, results.size()).allMatch(i -> results.get(i).belongsWith(other.results.get(i)));
  }

  private static String missing(SortedMap<Integer, ShardFile> shards) {
    int count = shards.firstEntry().getValue().shard.count();
    List<String> names = IntStream.range(0, count).filter(block -> !shards.containsKey(block))
        .mapToObj(block -> (block + 1) + "/" + count + (block + 1 == count ? " (or 0/" + count + ")" : "")).toList();
    return names.isEmpty()
        ? ""
        : names.size() == 1
            ? "shard " + names.getFirst() + " is missing"
            : "shards " + String.join(", ", names) + " are missing";
  }

  private static List<Path> find(Path path) {
    try (Stream<Path> tree = Files.walk(path.toRealPath())) {
      return tree
          .filter(file -> Files.isRegularFile(path) || (file.toString().endsWith(SUFFIX) && Files.isRegularFile(file)))
          .sorted().toList();
    } catch (NoSuchFileException e) {
      // A shard that never ran left no folder, and is named as missing.
      return List.of();
    } catch (IOException | UncheckedIOException e) {
      throw refusal(path, "cannot be read: " + e.getMessage());
    }
  }

  private static ShardFile read(Path file) {
    try {
      return ResultFiles.read(file, ShardFile.class);
    } catch (IOException e) {
      throw refusal(file, "this is not a whole shard file of this release (" + e.getMessage() + ")");
    }
  }

  private static BadScenarioException refusal(Path path, String problem) {
    return new BadScenarioException(new Origin(path.toString(), 0), problem);
  }
}
