package dev.kubesim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** What tests of the commands share. */
abstract class CommandTests {
  static final String BUILTIN = "controllers: [{builtin: replicaset}]";
  static final String TWO_PODS = """
      steps: [{apply: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: shop}, spec: {replicas: 2, \
      selector: {matchLabels: {app: shop}}, template: {metadata: {labels: {app: shop}}, \
      spec: {containers: [{name: web, image: shop}]}}}}}]""";
  static final String ONE_POD = "always: [{name: one-pod, count: {kind: Pod, atMost: 1}}]";

  @TempDir
  Path folder;

  record Printed(int status, String out, String err) {}

  static void assertRefused(Printed output, String cause) {
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.out()).isEmpty();
    assertThat(output.err()).startsWith("error: ").contains(cause).hasLineCount(1);
  }

  /** The first of {@code spec} is line 5 of the file. */
  Path scenario(String name, String... spec) throws IOException {
    return Files.writeString(folder.resolve(name + ".yaml"), """
        apiVersion: kubesim.dev/v1
        kind: Scenario
        metadata: {name: %s}
        spec:
        """.formatted(name) + String.join("\n", spec).indent(2));
  }

  static Printed kubesim(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.run(new PrintWriter(out), new PrintWriter(err),
        Arrays.stream(args).map(Object::toString).toArray(String[]::new));
    return new Printed(status, out.toString(), err.toString());
  }

  /** Starts a command in a JVM of its own, with its standard error among its output. */
  static Process start(Object... args) throws IOException {
    return new ProcessBuilder(Stream.concat(Stream.of(Path.of(System.getProperty("java.home"), "bin", "java"),
        "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), Main.class.getName()), Stream.of(args))
        .map(Object::toString).toList()).redirectErrorStream(true).start();
  }

  /** Reads up to and including the first line that has this text, and gives all that it read. */
  static String readUntil(Process process, String text) throws IOException {
    StringBuilder read = new StringBuilder();
    while (read.indexOf(text) < 0) {
      String line = process.inputReader().readLine();
      assertThat(line).as("a line with \"%s\" after:%n%s", text, read).isNotNull();
      read.append(line).append('\n');
    }
    return read.toString();
  }
}
