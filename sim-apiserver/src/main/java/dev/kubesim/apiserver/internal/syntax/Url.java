package dev.kubesim.apiserver.internal.syntax;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An absolute URL or path as Go reads one, which is more lenient than {@link java.net.URI} about the path and query.
 *
 * @param host with its port, if it has one
 * @param path as it was written
 */
public record Url(String scheme, String host, String path, String query) {
  private static final Pattern FORM =
      Pattern.compile("(?:([A-Za-z][-+.A-Za-z0-9]*):(?://([^/?]*))?)?([^?]*)(?:\\?(.*))?", Pattern.DOTALL);
  private static final Pattern USER = Pattern.compile("[-._:~!$&'()*+,;=%@A-Za-z0-9]*");
  private static final Pattern HOST =
      Pattern.compile("\\[[^]]*](:[0-9]*)?|(?!\\[)[-._~!$&'()*+,;=:\\[\\]<>\"%A-Za-z0-9\\x80-\\x{10ffff}]*");
  private static final Pattern BAD_ESCAPE = Pattern.compile("%(?![0-9A-Fa-f]{2})");
  private static final Pattern BAD_HOST = Pattern.compile("^[^\\[].*:[^:]*[^:0-9][^:]*$|%(?!25)[0-7]");

  /** Empty unless the text could be the target of a request. */
  public static Optional<Url> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || text.chars().anyMatch(c -> c < ' ' || c == 0x7f)) {
      return Optional.empty();
    }
    String scheme = Objects.toString(parts.group(1), "").toLowerCase(Locale.ROOT);
    String authority = Objects.toString(parts.group(2), "");
    String path = parts.group(3);
    String query = Objects.toString(parts.group(4), "");
    if (parts.group(2) == null && !path.startsWith("/")) {
      return scheme.isEmpty() && !text.equals("*") ? Optional.empty() : Optional.of(new Url(scheme, "", "", query));
    }
    int at = authority.lastIndexOf('@');
    String host = authority.substring(at + 1);
    boolean valid = USER.matcher(authority.substring(0, at + 1)).matches() && HOST.matcher(host).matches()
        && !BAD_HOST.matcher(host).find() && !BAD_ESCAPE.matcher(authority + path).find();
    return valid ? Optional.of(new Url(scheme, host, path, query)) : Optional.empty();
  }

  public String hostname() {
    return host.replaceFirst(":[0-9]*$", "").replaceFirst("^\\[(.*)]$", "$1");
  }

  public String port() {
    return host.matches(".*:[0-9]*") ? host.substring(host.lastIndexOf(':') + 1) : "";
  }

  public String escapedPath() {
    return Pattern.compile("[^-._~!$&'()*+,;=:@\\[\\]/%A-Za-z0-9]").matcher(path)
        .replaceAll(found -> HexFormat.of().withPrefix("%").withUpperCase()
            .formatHex(found.group().getBytes(StandardCharsets.UTF_8)));
  }
}
