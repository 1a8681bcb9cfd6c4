package dev.kubesim.maven;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** Finds the home folder of the JDK that simulations run on. */
final class Jdk {
  private Jdk() {}

  static Path find(@Nullable File given, MavenSession session, ToolchainManager toolchains)
      throws MojoExecutionException {
    if (System.getProperty("os.name").startsWith("Windows")) {
      throw new MojoExecutionException("kubesim's simulations do not run on Windows; run Maven under WSL");
    }
    List<Path> known = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"))));
    for (Toolchain toolchain : toolchains.getToolchains(session, "jdk", Map.of())) {
      String java = toolchain.findTool("java");
      if (java != null) {
        known.add(Path.of(java).resolveSibling("..").normalize());
      }
    }
    try {
      return given == null ? first(known) : required(given.toPath());
    } catch (IOException e) {
      throw new MojoExecutionException("cannot look for a JDK 25: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("interrupted while looking for a JDK 25", e);
    }
  }

  static Path required(Path home) throws IOException, MojoExecutionException {
    String version = versionOf(home);
    if (!is25(version)) {
      throw new MojoExecutionException("kubesim needs a JDK 25, and kubesim.jdk names " + home + ", which is "
          + (version.isEmpty() ? "no JDK's home folder" : "Java " + version));
    }
    return home;
  }

  private static Path first(List<Path> known) throws IOException, InterruptedException, MojoExecutionException {
    for (Path home : known) {
      if (is25(versionOf(home))) {
        return home;
      }
    }
    // The launcher's script knows the usual folders, and says how to get a JDK.
    try (InputStream script = Objects.requireNonNull(Jdk.class.getResourceAsStream("find-jdk.sh"))) {
      Process search =
          new ProcessBuilder("sh", "-c", new String(script.readAllBytes(), StandardCharsets.UTF_8)).start();
      String found = new String(search.getInputStream().readAllBytes(), Charset.defaultCharset()).strip();
      String advice = new String(search.getErrorStream().readAllBytes(), Charset.defaultCharset()).strip();
      if (search.waitFor() != 0) {
        throw new MojoExecutionException(advice + "\nTo keep Maven on its own JDK, give -Dkubesim.jdk=FOLDER instead.");
      }
      return Path.of(found);
    }
  }

  private static boolean is25(String version) {
    return version.matches("25(\\D.*)?");
  }

  private static String versionOf(Path home) throws IOException {
    Properties release = new Properties();
    if (Files.isRegularFile(home.resolve("release"))) {
      try (Reader in = Files.newBufferedReader(home.resolve("release"))) {
        release.load(in);
      }
    }
    return release.getProperty("JAVA_VERSION", "").replace("\"", "");
  }
}
