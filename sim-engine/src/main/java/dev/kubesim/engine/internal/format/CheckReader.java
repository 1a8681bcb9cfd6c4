package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.internal.shared.CelExpression;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Lambda;
import dev.kubesim.engine.scenario.Origin;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads one entry of {@code spec.always} or {@code spec.eventually}. */
final class CheckReader {
  private static final List<String> POD_PHASES = List.of("Pending", "Running", "Succeeded", "Failed", "Unknown");

  private CheckReader() {}

  static Check read(Value check) {
    return read(check.withOnly(Grammar.CHECK), check.origin());
  }

  /** Reads the keys of a check from a mapping that may have others. */
  static Check read(Value check, Origin origin) {
    String form = check.oneOf(Grammar.CHECK_FORMS);
    Optional<String> name = check.find("name").map(CheckReader::name);
    if (form.equals("cel")) {
      return cel(name, check.require(form), origin);
    }
    if (form.equals("java")) {
      return new Check.Java(name, new Lambda(check.require(form).asText()), origin);
    }
    Value value = check.require(form).asMapping();
    if (form.equals("count")) {
      return count(name, value, origin);
    }
    ManifestReader.string(value.require("kind"));
    return new Check.Matches(name, value.asObject(), origin);
  }

  private static Check cel(Optional<String> name, Value value, Origin origin) {
    Value rule = value instanceof Value.Mapping ? value.withOnly(Grammar.RULE).require("rule") : value;
    Optional<String> each = value.find("each").map(Value::asText);
    List<String> variables = rule.making(() -> CelExpression.compile(rule.asText())).variables();
    if (variables.isEmpty()) {
      throw rule.error("this rule reads nothing; name a kind, such as pods");
    }
    if (each.isEmpty() && (variables.contains("self") || variables.contains("owned"))) {
      throw rule.error("\"self\" and \"owned\" need \"each\", with the kind to judge");
    }
    return new Check.Cel(name, rule.asText(), each, origin);
  }

  private static String name(Value value) {
    if (Arrays.stream(BuiltinCheck.values()).anyMatch(builtin -> builtin.label().equals(value.asText()))) {
      throw value.error(Wording.quote(value.asText()) + " is the name of a built-in check");
    }
    return value.asText();
  }

  private static Check count(Optional<String> name, Value count, Origin origin) {
    count.withOnly(Grammar.COUNTING);
    String kind = count.require("kind").asText();
    OptionalInt atLeast = bound(count, "atLeast");
    OptionalInt atMost = bound(count, "atMost");
    OptionalInt exactly = bound(count, "exactly");
    boolean ranged = atLeast.isPresent() || atMost.isPresent();
    if (ranged == exactly.isPresent()) {
      throw count.error(ranged
          ? "\"exactly\" cannot go with \"atLeast\" or \"atMost\""
          : "\"count\" needs \"atLeast\", \"atMost\" or \"exactly\"");
    }
    if (atLeast.orElse(0) > atMost.orElse(Integer.MAX_VALUE)) {
      throw count.error("\"atLeast\" is more than \"atMost\", so the check could never hold");
    }
    boolean everywhere =
        count.find("namespace").filter(it -> it.asText().equals(Check.Count.ANY_NAMESPACE)).isPresent();
    return new Check.Count(name, kind, everywhere ? Check.Count.ANY_NAMESPACE : Names.namespaceOf(count),
        count.find("selector").map(Names::selector).orElse(""),
        count.find("owner").map(owner -> Names.oneOrTwo(owner, "NAME or KIND/NAME")),
        count.find("phase").map(phase -> phase(phase, kind)), ranged ? atLeast : exactly, ranged ? atMost : exactly,
        origin);
  }

  private static OptionalInt bound(Value count, String key) {
    return count.find(key).stream().mapToInt(Value::asCount).findFirst();
  }

  /** A misspelt phase would count nothing, and so pass every {@code atMost}. */
  private static String phase(Value value, String kind) {
    boolean pods = List.of("pod", "pods", "po").contains(kind.toLowerCase(Locale.ROOT));
    if (pods && !POD_PHASES.contains(value.asText())) {
      throw value.error(Wording.unknown("Pod phase", value.asText(), POD_PHASES));
    }
    return value.asText();
  }
}
