package dev.kubesim.engine.internal.pod;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a container's command, arguments and variables say to a Java program. The image is not known, so a command that
 * is not {@code java} is taken for a launcher that passes its arguments on.
 *
 * @param script whether it is a shell script that is too much to read, so that {@code args} may lack some
 */
record CommandLine(List<String> args, SortedMap<String, String> properties, boolean script) {
  /** Those that the JVM reads itself. */
  private static final List<String> JVM_VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS");
  /** Those that the launchers of common images read. */
  private static final List<String> LAUNCHER_VARIABLES = List.of("JAVA_OPTS", "JAVA_OPTIONS", "JAVA_OPTS_APPEND");
  private static final Set<String> TAKE_A_VALUE = Set.of("-cp", "-classpath", "--class-path", "-p", "--module-path",
      "--add-opens", "--add-exports", "--add-modules", "--add-reads", "--enable-native-access");
  private static final Pattern WORD = Pattern.compile("(?:[^\\s\"']|\"[^\"]*+\"|'[^']*+')++");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
  private static final Pattern SHELL_VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{(\\w+)})");
  private static final Pattern ONE_JAVA_COMMAND = Pattern.compile("\\s*(?:exec\\s+)?((?:\\S*/)?java\\s[^;&|<>`(]*)");

  static CommandLine of(JsonObject container, Map<String, String> env) {
    SortedMap<String, String> properties = new TreeMap<>();
    for (String variable : container.has("image") ? concat(JVM_VARIABLES, LAUNCHER_VARIABLES) : JVM_VARIABLES) {
      words(env.getOrDefault(variable, "")).forEach(option -> define(option, properties));
    }
    List<String> command = container.array("command").texts();
    List<String> words =
        concat(command, container.array("args").texts()).stream().map(word -> Environment.expand(word, env)).toList();
    if (words.size() > 2 && program(words).matches("(ba|a|da)?sh") && words.get(1).matches("-\\w*c")) {
      Matcher java = ONE_JAVA_COMMAND.matcher(words.get(2).replace("\\\n", " "));
      if (!java.matches()) {
        return new CommandLine(List.of(), properties, true);
      }
      words = words(SHELL_VARIABLE.matcher(java.group(1)).replaceAll(name -> Matcher
          .quoteReplacement(env.getOrDefault(name.group(name.group(1) == null ? 2 : 1), ""))));
    }
    if (words.isEmpty() || !program(words).equals("java")) {
      return new CommandLine(command.isEmpty() ? words : words.subList(1, words.size()), properties, false);
    }
    // The first word that is no option is the jar or the main class.
    int code = 1;
    while (code < words.size() && words.get(code).matches("[-@].*")) {
      define(words.get(code), properties);
      code += TAKE_A_VALUE.contains(words.get(code)) ? 2 : 1;
    }
    return new CommandLine(words.subList(Math.min(code + 1, words.size()), words.size()), properties, false);
  }

  private static String program(List<String> words) {
    return words.getFirst().substring(words.getFirst().lastIndexOf('/') + 1);
  }

  private static void define(String option, Map<String, String> properties) {
    if (option.startsWith("-D")) {
      String[] parts = option.substring(2).split("=", 2);
      properties.put(parts[0], parts.length == 2 ? parts[1] : "");
    }
  }

  private static List<String> words(String line) {
    return WORD.matcher(line).results().map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2")).toList();
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
