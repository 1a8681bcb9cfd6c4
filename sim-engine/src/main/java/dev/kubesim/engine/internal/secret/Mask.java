package dev.kubesim.engine.internal.secret;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.scenario.BadScenarioException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Hides values wherever they turn up in text: plain, escaped, in base64 or hexadecimal, or cut short. */
public final class Mask {
  public static final String HIDDEN = "***";
  /** Any stretch this long of a value is hidden too, since text may have been cut, wrapped or escaped. */
  private static final int STRETCH = 16;
  /** Of a value's lines and of its ends, shorter ones are in too many ordinary texts. */
  private static final int SHORTEST_LINE = 8;
  private static final int SHORTEST_END = 4;
  /** Passwords get put in URLs and headers. Key stores do not, and would make a great many stretches. */
  private static final int LONGEST_PASSWORD = 512;
  private static final String CUT = "...";
  /** Operators put a Secret's checksum on their Pods, and it would confirm a guess. An image's digest may stay. */
  private static final Pattern CHECKSUM =
      Pattern.compile("(?<!\\p{XDigit}|@sha256:)\\p{XDigit}{32,}+|(?<![\\w+/])[A-Za-z0-9+/]{43}=");

  private final Set<String> values;
  private final Set<String> whole = new HashSet<>();
  private final Set<String> stretches = new HashSet<>();
  private final Set<String> beginnings = new HashSet<>();
  private final Set<String> endings = new HashSet<>();

  Mask(Set<String> values) {
    this.values = values;
  }

  /** Masks every text in a result, however deep, but for those that only identify something. */
  public <T> T everywhereIn(T result) {
    return values.isEmpty() ? result : RecordTexts.map(result, this::apply);
  }

  /** The same mistake, masked. */
  public BadScenarioException apply(BadScenarioException mistake) {
    String problem = apply(mistake.problem());
    return problem.equals(mistake.problem()) ? mistake : new BadScenarioException(mistake.origin(), problem);
  }

  public String apply(String text) {
    if (values.isEmpty() || text.isEmpty()) {
      return text;
    }
    if (whole.isEmpty() && stretches.isEmpty()) {
      values.forEach(value -> forms(value).forEach(this::learn));
    }
    BitSet hidden = new BitSet();
    for (String value : whole) {
      for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
        if (value.length() > SecretValues.SHORTEST || isWord(text, at, at + value.length())) {
          hidden.set(at, at + value.length());
        }
      }
    }
    for (int at = 0; !stretches.isEmpty() && at + STRETCH <= text.length(); at++) {
      if (stretches.contains(text.substring(at, at + STRETCH))) {
        hidden.set(at, at + STRETCH);
      }
    }
    CHECKSUM.matcher(text).results().forEach(found -> hidden.set(found.start(), found.end()));
    for (int cut = text.indexOf(CUT); cut >= 0; cut = text.indexOf(CUT, cut + 1)) {
      hideAround(text, cut, hidden);
    }
    StringBuilder masked = new StringBuilder();
    int shown = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(shown)) {
      masked.append(text, shown, at).append(HIDDEN);
      shown = hidden.nextClearBit(at);
    }
    return shown == 0 ? text : masked.append(text, shown, text.length()).toString();
  }

  static boolean isWord(String text, int start, int end) {
    return (start == 0 || !Character.isLetterOrDigit(text.charAt(start - 1)))
        && (end == text.length() || !Character.isLetterOrDigit(text.charAt(end)));
  }

  /** A text that was shortened may have kept only the beginning or the end of a value. */
  private void hideAround(String text, int cut, BitSet hidden) {
    int before = cut > 0 && text.charAt(cut - 1) == ' ' ? cut - 1 : cut;
    int after = cut + CUT.length() + (text.startsWith(" ", cut + CUT.length()) ? 1 : 0);
    for (int length = SHORTEST_END; length < STRETCH; length++) {
      if (length <= before && beginnings.contains(text.substring(before - length, before))) {
        hidden.set(before - length, before);
      }
      if (after + length <= text.length() && endings.contains(text.substring(after, after + length))) {
        hidden.set(after, after + length);
      }
    }
  }

  private void learn(String form) {
    if (form.length() < STRETCH) {
      whole.add(form);
    }
    for (int i = 0; i + STRETCH <= form.length(); i++) {
      stretches.add(form.substring(i, i + STRETCH));
    }
    for (int length = SHORTEST_END; length < Math.min(STRETCH, form.length()); length++) {
      beginnings.add(form.substring(0, length));
      endings.add(form.substring(form.length() - length));
    }
  }

  private static List<String> forms(String bytes) {
    String text = Bytes.text(bytes);
    String quoted = Json.of(text).toString();
    List<String> forms = new ArrayList<>(List.of(text, quoted.substring(1, quoted.length() - 1), Bytes.base64(bytes),
        Bytes.base64(bytes + "\n")));
    text.lines().map(String::strip).filter(line -> line.length() >= SHORTEST_LINE).forEach(forms::add);
    if (bytes.length() > SecretValues.SHORTEST && bytes.length() <= LONGEST_PASSWORD) {
      byte[] raw = bytes.getBytes(StandardCharsets.ISO_8859_1);
      String inUrl = URLEncoder.encode(text, StandardCharsets.UTF_8);
      forms.addAll(List.of(inUrl, inUrl.replace("+", "%20"), HexFormat.of().formatHex(raw),
          HexFormat.of().withUpperCase().formatHex(raw), Arrays.toString(raw)));
      for (int offset = 0; offset < 3; offset++) {
        // Within a longer text in base64, these are the characters that depend on the value alone.
        String core = Bytes.base64("\0".repeat(offset) + bytes).substring(Math.ceilDiv(offset * 4, 3),
            (offset + bytes.length()) * 4 / 3);
        forms.addAll(List.of(core, core.replace('+', '-').replace('/', '_')));
      }
    }
    forms.removeIf(String::isEmpty);
    return forms;
  }
}
