package dev.kubesim.engine.internal.format;

import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Scanner;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.ScalarToken;
import org.yaml.snakeyaml.tokens.Token;

/** YAML and kubectl allow a tab between two tokens and at the end of a line, where SnakeYAML refuses one. */
final class YamlTabs {
  private YamlTabs() {}

  /** Turns those tabs into spaces. Tabs inside a scalar stay, and so do the ones that indent, which are mistakes. */
  static String toSpaces(String text, LoaderOptions options) {
    if (text.indexOf('\t') < 0) {
      return text;
    }
    int[] original = text.codePoints().toArray();
    int[] spaced = original.clone();
    boolean indenting = true;
    for (int i = 0; i < spaced.length; i++) {
      int c = spaced[i];
      indenting = c == '\n' || c == '\r' || (indenting && (c == ' ' || c == '\t'));
      spaced[i] = c == '\t' && !indenting ? ' ' : c;
    }
    Scanner scanner = new ScannerImpl(new StreamReader(new String(spaced, 0, spaced.length)), options);
    while (!scanner.checkToken(Token.ID.StreamEnd)) {
      if (scanner.getToken() instanceof ScalarToken scalar) {
        // A block scalar's first line holds only its header, and perhaps a comment.
        int start = scalar.getStartMark().getIndex();
        int end = scalar.getEndMark().getIndex();
        boolean block = original[start] == '|' || original[start] == '>';
        while (block && start < end && original[start] != '\n') {
          start++;
        }
        System.arraycopy(original, start, spaced, start, end - start);
      }
    }
    return new String(spaced, 0, spaced.length);
  }
}
