package dev.kubesim.engine.internal.lambda;

import dev.kubesim.engine.ClusterView;
import dev.kubesim.engine.internal.lambda.ReachableCode.Body;
import dev.kubesim.engine.internal.lambda.ReachableCode.Call;
import dev.kubesim.engine.scenario.Check;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeInstruction;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a check that looks like an assertion and is none. Where it cannot tell, it takes the check for a sound one. */
public final class EmptyAssertions {
  private static final Pattern QUESTION = Pattern.compile("(is|has|are|can|contains|exists|equals|matches)([A-Z].*)?"
      + "|(all|any|none)Match|(starts|ends)With|(deep|content)Equals|nonNull|test|booleanValue|get[A-Z].*");
  /** These throw when something is missing, or run code that may. */
  private static final Pattern JDK_THAT_FAILS = Pattern.compile(".*\\.(orElseThrow|require.*|check.*|getFirst|getLast)"
      + "|java/util/Optional.*\\.get.*|java/util/function/.*|java/lang/(Runnable|reflect/).*");
  private static final String SOFT = "org/assertj/core/api/SoftAssertions";
  private static final String VIEW = OwnClasses.nameOf(ClusterView.class);
  private static final String ADVICE =
      "; a check fails only by throwing, so use assertThat(...), assertTrue(...) or assert";

  private EmptyAssertions() {}

  public static Optional<String> in(OwnClasses classes, ReachableCode check) {
    for (Body body : check.bodies) {
      for (int i = 1; i < body.code().size(); i++) {
        if (body.code().get(i).opcode() == Opcode.POP && body.code().get(i - 1) instanceof InvokeInstruction call) {
          Optional<String> problem = discarded(classes, call);
          if (problem.isPresent()) {
            return problem;
          }
        }
      }
    }
    if (check.calls.contains(new Call(SOFT, "<init>", false))
        && check.calls.stream().noneMatch(call -> call.name().equals("assertAll"))) {
      return Optional.of("this check asserts nothing: it never calls assertAll() on its SoftAssertions");
    }
    return canFail(check)
        ? Optional.empty()
        : Optional.of("this check asserts nothing: it only computes a boolean or some other value" + ADVICE);
  }

  private static Optional<String> discarded(OwnClasses classes, InvokeInstruction call) {
    String name = call.name().stringValue();
    String result = call.typeSymbol().returnType().descriptorString();
    if (result.equals(Check.class.descriptorString())) {
      return Optional.of("this check asserts nothing with the Check that it makes; pass that itself, without a lambda");
    }
    boolean ofALibrary = classes.model(call.owner().asInternalName()).isEmpty();
    if (ofALibrary && (name.equals("assertThat") || name.equals("assertThatCode"))) {
      return Optional
          .of("this check asserts nothing with " + name + "(...) alone; add what is expected, as in .isTrue()");
    }
    boolean isAnswer = (result.equals("Z") || result.equals(Boolean.class.descriptorString()))
        && (QUESTION.matcher(name).matches() || (!ofALibrary && call.opcode() == Opcode.INVOKESTATIC));
    return isAnswer && (ofALibrary || !canFail(ReachableCode.from(classes, call)))
        ? Optional
            .of("this check asserts nothing with " + name + "(...): the boolean that it gives is ignored" + ADVICE)
        : Optional.empty();
  }

  private static boolean canFail(ReachableCode code) {
    return code.calls.stream().anyMatch(EmptyAssertions::canFail) || code.bodies.stream()
        .anyMatch(body -> body.code().stream().anyMatch(instruction -> instruction.opcode() == Opcode.ATHROW));
  }

  /** A lambda that gets a fake may be there to steer it. */
  private static boolean canFail(Call call) {
    if (call.owner().startsWith(VIEW)) {
      return call.name().equals("get") || call.name().equals("fake");
    }
    if (call.owner().startsWith("java/")) {
      return JDK_THAT_FAILS.matcher(call.owner() + "." + call.name()).matches();
    }
    return call.isAbstract() || !(call.owner().startsWith("io/fabric8/") || call.owner().startsWith("org/slf4j/"));
  }
}
