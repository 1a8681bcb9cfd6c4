package dev.kubesim.cli;

import dev.kubesim.engine.internal.text.PathText;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * The module that an operator is built in.
 *
 * @param output the folder that it is built into
 * @param classpath what the operator has at run time
 * @param testClasspath what its tests have, or nothing if that is not known
 * @param related other folders of the same build, where its manifests may be
 */
record Project(Path folder, Path output, List<Path> classpath, List<Path> testClasspath, List<Path> related) {
  /** Reads what the Maven plugin, or the script that Gradle is given, has written. */
  static Project read(Path file) {
    Properties description = new Properties();
    try (Reader in = Files.newBufferedReader(file)) {
      description.load(in);
    } catch (IOException e) {
      throw new BadScenarioException(new Origin(file.toString(), 0), "cannot read it: " + Main.reason(e));
    }
    return new Project(Path.of(description.getProperty("folder", "")), Path.of(description.getProperty("output", "")),
        paths(description.getProperty("classpath", "")), paths(description.getProperty("testClasspath", "")),
        paths(description.getProperty("related", "")));
  }

  /** Splits a list such as a class path. */
  static List<Path> paths(String list) {
    return Stream.of(list.split(File.pathSeparator)).filter(entry -> !entry.isEmpty())
        .map(entry -> PathText.parse(entry).toAbsolutePath().normalize()).toList();
  }

  /** What only the tests have comes last, so that it hides nothing that the operator ships with. */
  List<Path> withTestCode() {
    return Stream.concat(classpath.stream(), testClasspath.stream()).distinct().toList();
  }
}
