package dev.kubesim.apiserver.internal.registry;

import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The order in which Kubernetes prefers the versions of a group. */
public final class VersionOrder {
  /** Stable versions outrank betas, and betas alphas; then the higher number wins. Other names come last. */
  public static final Comparator<String> PREFERRED_FIRST =
      Comparator.comparing(VersionOrder::rank).reversed().thenComparing(Comparator.naturalOrder());

  private static final Pattern VERSION = Pattern.compile("v([0-9]{1,9})(?:(alpha|beta)([0-9]{1,9}))?");

  private VersionOrder() {}

  private static String rank(String version) {
    Matcher parts = VERSION.matcher(version);
    if (!parts.matches()) {
      return "";
    }
    return String.format(Locale.ROOT, "%s %9s %9s", Objects.requireNonNullElse(parts.group(2), "stable"),
        parts.group(1), parts.group(3));
  }
}
