package dev.kubesim.apiserver.internal.crd;

import dev.cel.bundle.CelBuilder;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.kubesim.apiserver.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A CEL expression whose variables are whatever names it uses. */
public final class OpenExpression {
  private static final Memo<String, OpenExpression> COMPILED = new Memo<>(256, OpenExpression::new);
  private static final Pattern UNDECLARED = Pattern.compile("undeclared reference to '(\\w+)'");

  private final List<String> variables;
  private final CelRuntime.Program program;
  private final CelUses uses;

  private OpenExpression(String text) {
    variables = CelLibrary.withListExtension().build().compile(text).getErrors().stream()
        .flatMap(error -> UNDECLARED.matcher(error.getMessage()).results()).map(found -> found.group(1)).distinct()
        .sorted().toList();
    CelBuilder builder = CelLibrary.withListExtension();
    variables.forEach(name -> builder.addVar(name, SimpleType.DYN));
    var cel = builder.build();
    try {
      var tree = cel.compile(text).getAst();
      program = cel.createProgram(tree);
      uses = new CelUses(tree.getExpr(), variables);
    } catch (CelValidationException | CelEvaluationException e) {
      throw new IllegalArgumentException(String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
    }
  }

  public static OpenExpression compile(String text) {
    return COMPILED.get(text);
  }

  public List<String> variables() {
    return variables;
  }

  public List<List<String>> paths() {
    return uses.paths();
  }

  public boolean asksOfAll(String variable) {
    return uses.quantified().contains(variable);
  }

  public boolean holds(Map<String, Json> given) {
    Map<String, Object> values = new HashMap<>();
    given.forEach((name, value) -> values.put(name, CelValues.of(value, null)));
    try {
      if (program.eval(values) instanceof Boolean result) {
        return result;
      }
      throw new IllegalArgumentException("its value is neither true nor false");
    } catch (CelEvaluationException e) {
      throw new IllegalArgumentException(CelRule.inGoWords(String.valueOf(e.getMessage())), e);
    }
  }
}
