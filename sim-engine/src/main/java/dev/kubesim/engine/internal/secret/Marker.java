package dev.kubesim.engine.internal.secret;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;

/** How a saved scenario spells a value that it withholds: {@code <withheld 2>}, or {@code <withheld 2 base64>}. */
final class Marker {
  /** Number 0 stands for this text itself, where a user's text has it. */
  static final String START = "<withheld ";
  /** Begins a text in base64 whose markers are in the bytes that it decodes to. */
  static final String INSIDE_BASE64 = START + "inside>";
  static final Pattern PATTERN = Pattern.compile(START + "(\\d{1,9})(?: (base64|url|utf16))?>");

  /** How the value is written there. */
  enum Form {
    PLAIN, BASE64, URL, UTF16;

    String of(String bytes) {
      return switch (this) {
        case PLAIN -> bytes;
        case BASE64 -> Bytes.base64(bytes);
        case URL -> URLEncoder.encode(bytes, StandardCharsets.ISO_8859_1);
        case UTF16 -> new String(Bytes.text(bytes).getBytes(StandardCharsets.UTF_16BE), StandardCharsets.ISO_8859_1);
      };
    }
  }

  private Marker() {}

  static String of(int number, Form form) {
    return START + number + (form == Form.PLAIN ? "" : " " + form.name().toLowerCase(Locale.ROOT)) + ">";
  }
}
