package dev.kubesim.engine.scenario;

import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;

/**
 * A program under test, run as {@code replicas} processes.
 *
 * @param name a DNS label, unique in the scenario; processes are called {@code name-0}, {@code name-1} and so on
 * @param classpath absolute entries, used when the command line gives none; one ending in {@code *} means every jar in
 *     that folder
 */
public record Controller(String name, Program program, int replicas, List<String> args, SortedMap<String, String> env,
    SortedMap<String, String> properties, List<Path> classpath, Origin origin) {

  /** What each process runs. */
  public sealed interface Program {}

  /** A class's own {@code main} method. */
  public record Main(String className) implements Program {}

  /** Java Operator SDK reconcilers, made with their no-argument constructors and run in one default operator. */
  public record Reconcilers(List<String> classNames) implements Program {}

  /** One of kubesim's own controllers, such as {@code replicaset}, exposed to faults and checks like a user's. */
  public record Builtin(String name) implements Program {}
}
