package dev.kubesim.junit.internal;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the options of a test's JVM mean for the simulations that it runs. */
public record TestJvm(List<String> options) {
  private static final Pattern JACOCO = Pattern.compile("(-javaagent:[^=]*jacoco[^=/\\\\]*\\.jar)(?:=(.*))?");
  private static final Pattern PATCH = Pattern.compile("--patch-module=[^=]+=(.*)");

  /** A worker saves its counts itself, and JaCoCo sees the operator's classes before they reach their own loader. */
  private static final String IN_A_WORKER = "append=true,dumponexit=false,jmx=false,"
      + "exclclassloader=jdk.internal.*:dev.kubesim.agent.internal.load.ApplicationLoader";

  public static TestJvm current() {
    return new TestJvm(ManagementFactory.getRuntimeMXBean().getInputArguments());
  }

  public boolean isDebugged() {
    return options.stream().anyMatch(option -> option.startsWith("-agentlib:jdwp") || option.startsWith("-Xrunjdwp"));
  }

  /** What makes a worker add to the file that this JVM's JaCoCo writes. */
  public List<String> coverageOptions() {
    for (String option : options) {
      Matcher agent = JACOCO.matcher(option);
      String own = agent.matches() && agent.group(2) != null ? agent.group(2) + "," : "";
      if (agent.matches() && !own.matches("(.*,)?output=(?!file,).*")) {
        return List.of(agent.group(1) + "=" + own + IN_A_WORKER);
      }
    }
    return List.of();
  }

  /** A module's tests are patched into it. A worker has no modules, and takes all of it as one class path. */
  public List<Path> classpath(String modulePath, String classpath) {
    List<String> lists = new ArrayList<>();
    options.stream().map(PATCH::matcher).filter(Matcher::matches).forEach(patch -> lists.add(patch.group(1)));
    lists.addAll(List.of(modulePath, classpath));
    return lists.stream().flatMap(list -> Stream.of(list.split(File.pathSeparator))).filter(entry -> !entry.isEmpty())
        .map(Path::of).distinct().toList();
  }
}
