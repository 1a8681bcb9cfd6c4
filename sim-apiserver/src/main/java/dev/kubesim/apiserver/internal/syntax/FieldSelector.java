package dev.kubesim.apiserver.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Conditions on an object's fields that must all hold, such as {@code spec.nodeName=a,status.phase!=Failed}. */
public record FieldSelector(List<Term> terms) {
  /** One condition. */
  public record Term(String field, boolean equal, String value) {}

  /** Throws {@link IllegalArgumentException} for text that is no selector. */
  public static FieldSelector parse(String text) {
    List<Term> terms = new ArrayList<>();
    int start = 0;
    boolean escaped = false;
    for (int i = 0; i <= text.length(); i++) {
      if (i == text.length() || (!escaped && text.charAt(i) == ',')) {
        if (i > start) {
          terms.add(term(text, text.substring(start, i)));
        }
        start = i + 1;
      } else {
        escaped = !escaped && text.charAt(i) == '\\';
      }
    }
    return new FieldSelector(terms);
  }

  private static Term term(String selector, String term) {
    int sign = term.indexOf('=');
    if (sign < 0) {
      throw new IllegalArgumentException("invalid selector: '" + selector + "'; can't understand '" + term + "'");
    }
    boolean negated = sign > 0 && term.charAt(sign - 1) == '!';
    int valueStart = !negated && term.startsWith("==", sign) ? sign + 2 : sign + 1;
    return new Term(term.substring(0, negated ? sign - 1 : sign), !negated, unescape(term.substring(valueStart)));
  }

  private static String unescape(String value) {
    StringBuilder plain = new StringBuilder();
    boolean escaped = false;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (escaped && "\\,=".indexOf(c) < 0) {
        throw new IllegalArgumentException("invalid field selector: invalid escape sequence: \\" + c);
      }
      if (!escaped && c == '=') {
        throw new IllegalArgumentException("invalid field selector: unescaped character in value: =");
      }
      escaped = !escaped && c == '\\';
      if (!escaped) {
        plain.append(c);
      }
    }
    if (escaped) {
      throw new IllegalArgumentException("invalid field selector: invalid escape sequence: \\");
    }
    return plain.toString();
  }

  public boolean matches(UnaryOperator<String> valueOfField) {
    for (Term term : terms) {
      if (valueOfField.apply(term.field).equals(term.value) != term.equal) {
        return false;
      }
    }
    return true;
  }

  /** The one value that the selector allows a field to have, if it names one. */
  public Optional<String> exactly(String field) {
    return terms.stream().filter(term -> term.equal && term.field.equals(field)).map(Term::value).findFirst();
  }
}
