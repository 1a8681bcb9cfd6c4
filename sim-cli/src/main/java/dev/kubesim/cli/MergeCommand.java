package dev.kubesim.cli;

import dev.kubesim.engine.Shard;
import dev.kubesim.engine.ShardFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code kubesim merge}. */
@Command(name = "merge", description = "Join the shards of a search into one result and one report.",
    sortOptions = false,
    footerHeading = "%nExample:%n", footer = "  kubesim merge shard-1 shard-2 shard-3 shard-4 --out merged")
final class MergeCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "FILE|DIR",
      description = "The .shard files that kubesim run --shard saved, or folders that hold them.")
  List<Path> paths = new ArrayList<>();

  @Mixin
  Output output = new Output();

  @Mixin
  OutOption out = new OutOption();

  @Override
  public Integer call() {
    Results results = new Results(out.folder);
    ShardFile.Merged merged = ShardFile.merge(paths);
    merged.results().forEach(result -> results.add(result, Shard.WHOLE, output));
    merged.errors().forEach(error -> results.fail("", error, ExitStatus.BAD_INPUT, output));
    if (!merged.missing().isEmpty()) {
      results.fail("", merged.missing(), ExitStatus.INCONCLUSIVE, output);
    }
    return results.finish(output);
  }
}
