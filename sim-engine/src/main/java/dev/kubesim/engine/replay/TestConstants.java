package dev.kubesim.engine.replay;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The string literals of the Java test that a scenario was written in, which is where its secret values are. */
final class TestConstants {
  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]{4,}+={0,2}");

  private TestConstants() {}

  /**
   * By class and method, each followed by its words that may be base64. It is empty for a scenario from a file.
   *
   * @param files those that the scenario's parts came from
   */
  static JsonObject of(List<String> files, List<Path> classpath) throws IOException {
    List<String> names =
        files.stream().filter(file -> file.matches("\\w+\\.(java|kt)")).map(file -> file.split("\\.", 2)[0]).toList();
    Map<String, JsonArray> byMethod = new LinkedHashMap<>();
    for (Path folder : names.isEmpty() ? List.<Path>of() : classpath.stream().filter(Files::isDirectory).toList()) {
      try (Stream<Path> tree = Files.walk(folder)) {
        for (Path file : tree.filter(it -> it.toString().endsWith(".class")).sorted().toList()) {
          if (names.contains(String.valueOf(file.getFileName()).split("[$.]", 2)[0])) {
            for (MethodModel method : ClassFile.of().parse(file).methods()) {
              byMethod.putIfAbsent(folder.relativize(file) + " " + method.methodName() + method.methodType(),
                  JsonArray.ofTexts(literals(method)));
            }
          }
        }
      }
    }
    return JsonObject.copyOf(byMethod);
  }

  private static List<String> literals(MethodModel method) {
    List<Object> constants = new ArrayList<>();
    for (CodeElement element : method.code().map(code -> code.elementList()).orElse(List.of())) {
      if (element instanceof ConstantInstruction constant) {
        constants.add(constant.constantValue());
      } else if (element instanceof InvokeDynamicInstruction concatenation) {
        constants.addAll(concatenation.bootstrapArgs());
      }
    }
    List<String> literals = new ArrayList<>();
    for (Object constant : constants) {
      if (constant instanceof String text) {
        literals.add(text);
        BASE64.matcher(text).results().map(MatchResult::group).forEach(literals::add);
      }
    }
    return literals;
  }
}
