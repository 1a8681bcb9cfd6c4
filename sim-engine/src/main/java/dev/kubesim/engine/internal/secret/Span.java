package dev.kubesim.engine.internal.secret;

/** A part of a text, from its first character to just past its last. */
record Span(int start, int end) {
  String in(String text) {
    return text.substring(start, end);
  }

  int length() {
    return end - start;
  }

  /** Without the white space at its ends, such as the line feed that {@code echo} adds. */
  Span strippedIn(String text) {
    String part = in(text);
    int first = start + part.length() - part.stripLeading().length();
    return new Span(first, first + part.strip().length());
  }
}
