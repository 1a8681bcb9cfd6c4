package dev.kubesim.apiserver.internal.crd;

import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.kubesim.apiserver.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A semantic version, as CEL's {@code semver} reads it. Build metadata takes no part in comparisons. */
record Semver(long major, long minor, long patch, List<String> preRelease) implements Comparable<Semver> {
  private static final String NUMBER = "(0|[1-9][0-9]{0,17})";
  private static final Pattern FORM =
      Pattern.compile(NUMBER + "\\." + NUMBER + "\\." + NUMBER + "(?:-([-.0-9A-Za-z]+))?(?:\\+([-.0-9A-Za-z]+))?");

  static void addTo(CelFunctions functions) {
    CelType type = CelFunctions.typeOf(Semver.class);
    functions.parser("semver", type, "isSemver", Semver::parse);
    List<Class<?>> lenient = List.of(String.class, Boolean.class);
    Function<Object[], Object> read = a -> parse((Boolean) a[1] ? normalised((String) a[0]) : (String) a[0]);
    functions.function("semver", type, lenient, read);
    functions.function("isSemver", SimpleType.BOOL, lenient, a -> CelFunctions.succeeds(() -> read.apply(a)));
    functions.method("major", SimpleType.INT, List.of(Semver.class), a -> ((Semver) a[0]).major());
    functions.method("minor", SimpleType.INT, List.of(Semver.class), a -> ((Semver) a[0]).minor());
    functions.method("patch", SimpleType.INT, List.of(Semver.class), a -> ((Semver) a[0]).patch());
  }

  static Semver parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || identifiers(parts.group(5)).contains("")
        || identifiers(parts.group(4)).stream().anyMatch(part -> part.isEmpty() || part.matches("0[0-9]+"))) {
      throw new IllegalArgumentException("not a semantic version: " + Json.of(text));
    }
    return new Semver(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3)),
        identifiers(parts.group(4)));
  }

  private static List<String> identifiers(@Nullable String dotted) {
    return dotted == null ? List.of() : List.of(dotted.split("\\.", -1));
  }

  /** Drops a leading {@code v} and leading zeros, and fills in a missing minor or patch number. */
  private static String normalised(String text) {
    List<String> parts = new ArrayList<>(List.of(text.replaceFirst("^v", "").split("\\.", 3)));
    parts.replaceAll(part -> part.replaceFirst("^0+(?=[0-9])", ""));
    while (parts.size() < 3) {
      parts.add("0");
    }
    return String.join(".", parts);
  }

  @Override
  public int compareTo(Semver other) {
    int order = Arrays.compare(new long[]{major, minor, patch}, new long[]{other.major, other.minor, other.patch});
    if (order != 0) {
      return order;
    }
    if (preRelease.isEmpty() || other.preRelease.isEmpty()) {
      return Boolean.compare(preRelease.isEmpty(), other.preRelease.isEmpty());
    }
    return Arrays.compare(preRelease.toArray(new String[0]), other.preRelease.toArray(new String[0]), Semver::compare);
  }

  /** Numbers come before words, and are compared as numbers. */
  private static int compare(String left, String right) {
    boolean leftIsNumber = left.matches("[0-9]+");
    boolean rightIsNumber = right.matches("[0-9]+");
    if (leftIsNumber != rightIsNumber) {
      return leftIsNumber ? -1 : 1;
    }
    return leftIsNumber && left.length() != right.length() ? left.length() - right.length() : left.compareTo(right);
  }
}
