package dev.kubesim.apiserver.internal.crd;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** Regular expressions in Go's dialect, which match in linear time whatever a CRD's author wrote. */
final class Patterns {
  private static final Memo<String, Pattern> COMPILED = new Memo<>(256, Pattern::compile);

  private Patterns() {}

  /** Throws {@link IllegalArgumentException} for text that is no expression, or that expands beyond reason. */
  static Pattern compile(String text) {
    try {
      return COMPILED.get(text);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
}
