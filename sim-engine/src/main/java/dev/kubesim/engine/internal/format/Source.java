package dev.kubesim.engine.internal.format;

import dev.kubesim.engine.internal.text.PathText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Where a scenario is being read from, which decides what a path in it means. */
sealed interface Source {
  /** An existing file or folder. */
  Path manifestPath(Value path);

  /** An absolute path, which need not exist: the command line may replace it, or a build may yet make it. */
  Path classpathEntry(Value path);

  /** A file that someone wrote. Paths are relative to it. */
  record File(Path file) implements Source {
    @Override
    public Path manifestPath(Value path) {
      Path resolved = file.resolveSibling(parse(path));
      if (!Files.exists(resolved)) {
        throw path.error("no such file or folder: " + Wording.quote(resolved.toString())
            + " (paths are relative to the scenario file)");
      }
      try {
        // The short form reads better in messages, but past a symbolic link it may be another file.
        Path tidy = resolved.normalize();
        return Files.exists(tidy) && Files.isSameFile(tidy, resolved) ? tidy : resolved;
      } catch (IOException e) {
        throw Documents.unreadable(resolved, e);
      }
    }

    @Override
    public Path classpathEntry(Value path) {
      try {
        return file.toAbsolutePath().resolveSibling(".").toRealPath().resolve(parse(path)).normalize();
      } catch (IOException e) {
        throw Documents.unreadable(file, e);
      }
    }
  }

  /** A document made from a scenario, to be taken exactly as it is. */
  record Recorded() implements Source {
    @Override
    public Path manifestPath(Value path) {
      throw path.mustBe("an inline object");
    }

    @Override
    public Path classpathEntry(Value path) {
      return parse(path);
    }
  }

  private static Path parse(Value path) {
    try {
      return PathText.parse(path.asText());
    } catch (InvalidPathException e) {
      throw path.error(Wording.quote(path.asText()) + " is not a path: " + e.getReason());
    }
  }
}
