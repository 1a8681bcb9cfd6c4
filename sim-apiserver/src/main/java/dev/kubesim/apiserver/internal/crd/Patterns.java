package dev.kubesim.apiserver.internal.crd;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Regular expressions in Go's dialect, which match in linear time whatever a CRD's author wrote. */
final class Patterns {
  private static final Memo<String, Pattern> COMPILED = new Memo<>(256, text -> {
    checkRepeats(text);
    return Pattern.compile(text);
  });

  private static final Pattern TOKEN =
      Pattern.compile("(?s)\\\\.|\\[(?:\\\\.|[^\\]])*\\]|\\{(?:[0-9]+,)?([0-9]{1,9}),?\\}|.");
  private static final long MOST_REPEATS = 1000;

  private Patterns() {}

  /** Throws {@link IllegalArgumentException} for text that is no expression, or that expands beyond reason. */
  static Pattern compile(String text) {
    try {
      return COMPILED.get(text);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** Go refuses counts that multiply to more than 1,000 as they nest. The Java port would spell them all out. */
  private static void checkRepeats(String text) {
    Deque<Long> enclosing = new ArrayDeque<>();
    long widest = 1;
    long last = 1;
    for (Matcher token = TOKEN.matcher(text); token.find();) {
      if (token.group().equals("(")) {
        enclosing.push(widest);
        widest = 1;
      } else if (token.group().equals(")") && !enclosing.isEmpty()) {
        last = widest;
        widest = enclosing.pop();
      } else {
        last = token.group(1) == null ? 1 : last * Math.max(1, Long.parseLong(token.group(1)));
      }
      widest = Math.max(widest, last);
      if (widest > MOST_REPEATS) {
        throw new IllegalArgumentException("invalid repeat count: " + token.group());
      }
    }
  }
}
