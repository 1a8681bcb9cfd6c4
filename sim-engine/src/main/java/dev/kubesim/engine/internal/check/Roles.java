package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * Tells from their names which children of one owner are replicas of each other. An owner may have a coordinator beside
 * its workers, or a fixed set of ConfigMaps, however many replicas it has.
 */
final class Roles {
  /** A part of a name that has a digit in it, such as an index, a hash or a piece of a UUID. */
  private static final Pattern VARYING_PART = Pattern.compile("[^-]*\\d[^-]*");

  private Roles() {}

  /** Equal for names that are the same but for parts with digits, and end in a number or a suffix of one length. */
  static String of(JsonObject child) {
    String generated = generateName(child);
    if (!generated.isEmpty()) {
      return masked(generated);
    }
    String name = Metadata.name(child);
    String suffix = suffix(name);
    return masked(name.substring(0, name.length() - suffix.length())) + "#"
        + (suffix.chars().allMatch(Character::isDigit) ? "" : suffix.length());
  }

  /** Whether its name ends in a plain word, as in {@code shop-keys}. */
  static boolean isOneOfAKind(JsonObject child) {
    return generateName(child).isEmpty() && suffix(Metadata.name(child)).chars().noneMatch(Character::isDigit);
  }

  /** The number that ends its name, as in {@code shop-2}; empty if there is none, or the server drew it. */
  private static OptionalInt indexOf(JsonObject child) {
    String suffix = suffix(Metadata.name(child));
    return generateName(child).isEmpty() && suffix.matches("\\d{1,9}")
        ? OptionalInt.of(Integer.parseInt(suffix))
        : OptionalInt.empty();
  }

  /**
   * Whether the role of {@code child} is numbered from 0 or 1 up to its owner's count, and it lies past {@code wanted}.
   *
   * @param siblings every child that the owner has had
   * @param highestCount that the owner has ever asked for
   */
  static boolean isNumberedPast(JsonObject child, long wanted, List<JsonObject> siblings, long highestCount) {
    String role = of(child);
    IntSummaryStatistics indexes = siblings.stream().filter(it -> of(it).equals(role))
        .mapToInt(it -> indexOf(it).orElse(Integer.MAX_VALUE)).summaryStatistics();
    long first = indexes.getMin();
    return first <= 1 && indexes.getMax() < first + highestCount && indexOf(child).orElse(-1) >= first + wanted;
  }

  private static String generateName(JsonObject child) {
    return child.object("metadata").text("generateName");
  }

  private static String suffix(String name) {
    return name.substring(name.lastIndexOf('-') + 1);
  }

  private static String masked(String stem) {
    return VARYING_PART.matcher(stem).replaceAll("*");
  }
}
