package dev.kubesim.apiserver.internal.syntax;

import dev.kubesim.apiserver.internal.syntax.LabelRequirement.Operator;
import java.util.ArrayList;
import java.util.List;

/** Reads the text form of a label selector. */
public final class LabelSelectorParser {
  private static final String SYMBOLS = "=!(),<>";
  private static final String BLANKS = " \t\r\n";

  private final String text;
  private int at;

  private LabelSelectorParser(String text) {
    this.text = text;
  }

  /** Throws {@link IllegalArgumentException} for text that is no selector. */
  public static List<LabelRequirement> parse(String text) {
    LabelSelectorParser parser = new LabelSelectorParser(text);
    List<LabelRequirement> requirements = new ArrayList<>();
    if (parser.atEnd()) {
      return requirements;
    }
    do {
      requirements.add(parser.requirement());
    } while (parser.take(","));
    if (!parser.atEnd()) {
      throw parser.expected("',' or 'end of string'");
    }
    return requirements;
  }

  private LabelRequirement requirement() {
    boolean negated = take("!");
    String key = word();
    if (key.isEmpty()) {
      throw expected("!, identifier, or 'end of string'");
    }
    refuse("key", key, NameRules.qualifiedName(key));
    if (negated || atEnd() || text.startsWith(",", at)) {
      return new LabelRequirement(key, negated ? Operator.DOES_NOT_EXIST : Operator.EXISTS, List.of());
    }
    Operator operator = operator();
    boolean set = operator == Operator.IN || operator == Operator.NOT_IN;
    return new LabelRequirement(key, operator, set ? values() : List.of(value()));
  }

  private Operator operator() {
    if (take("==") || take("=")) {
      return Operator.EQUALS;
    }
    if (take("!=")) {
      return Operator.NOT_EQUALS;
    }
    if (take(">")) {
      return Operator.GREATER;
    }
    if (take("<")) {
      return Operator.LESS;
    }
    int start = at;
    String word = word();
    if (word.equals("in") || word.equals("notin")) {
      return word.equals("in") ? Operator.IN : Operator.NOT_IN;
    }
    at = start;
    throw expected("in, notin, =, ==, !=, gt, lt");
  }

  private List<String> values() {
    if (!take("(")) {
      throw expected("'('");
    }
    List<String> values = new ArrayList<>();
    do {
      values.add(value());
    } while (take(","));
    if (!take(")")) {
      throw expected("',' or ')'");
    }
    return values;
  }

  private String value() {
    String value = word();
    refuse("value", value, NameRules.labelValue(value));
    return value;
  }

  private String word() {
    skipBlanks();
    int start = at;
    while (at < text.length() && SYMBOLS.indexOf(text.charAt(at)) < 0 && BLANKS.indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at);
  }

  private boolean take(String symbol) {
    skipBlanks();
    boolean found = text.startsWith(symbol, at);
    at += found ? symbol.length() : 0;
    return found;
  }

  private boolean atEnd() {
    skipBlanks();
    return at == text.length();
  }

  private void skipBlanks() {
    while (at < text.length() && BLANKS.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
  }

  private static void refuse(String part, String given, List<String> problems) {
    if (!problems.isEmpty()) {
      throw new IllegalArgumentException(
          "unable to parse requirement: " + part + ": Invalid value: \"" + given + "\": "
              + String.join("; ", problems));
    }
  }

  private IllegalArgumentException expected(String what) {
    String found = word();
    if (found.isEmpty() && !atEnd()) {
      found = text.substring(at, at + 1);
    }
    return new IllegalArgumentException("unable to parse requirement: found '" + found + "', expected: " + what);
  }
}
