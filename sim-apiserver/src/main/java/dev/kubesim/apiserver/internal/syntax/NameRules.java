package dev.kubesim.apiserver.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** The rules for each sort of name. Each method lists what is wrong, in the real server's words. */
public final class NameRules {
  private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
  private static final String NAME_PART = "must consist of alphanumeric characters, '-', '_' or '.', and must start "
      + "and end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for "
      + "validation is '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')";

  /** No vowels and no digits that look like them, so that a generated name spells nothing. */
  private static final String SUFFIX_LETTERS = "bcdfghjklmnpqrstvwxz2456789";

  private NameRules() {}

  /** The prefix with five letters, each drawn as a number below a bound. */
  public static String generate(String prefix, IntUnaryOperator draw) {
    StringBuilder name = new StringBuilder(prefix.substring(0, Math.min(prefix.length(), 58)));
    for (int i = 0; i < 5; i++) {
      name.append(SUFFIX_LETTERS.charAt(draw.applyAsInt(SUFFIX_LETTERS.length())));
    }
    return name.toString();
  }

  public static List<String> dnsLabel(String name) {
    if (!isLabel(name) && isSubdomain(name)) {
      return problems(name, 63, false, "must not contain dots");
    }
    return problems(name, 63, isLabel(name), "a lowercase RFC 1123 label must consist of lower case alphanumeric "
        + "characters or '-', and must start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', "
        + "regex used for validation is '" + LABEL + "')");
  }

  public static List<String> dnsSubdomain(String name) {
    return problems(name, 253, isSubdomain(name), "a lowercase RFC 1123 subdomain must consist of lower case "
        + "alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character (e.g. "
        + "'example.com', regex used for validation is '" + LABEL + "(\\." + LABEL + ")*')");
  }

  public static List<String> dns1035Label(String name) {
    return problems(name, 63, isLabel(name) && name.charAt(0) >= 'a', "a DNS-1035 label must consist of lower case "
        + "alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character "
        + "(e.g. 'my-name',  or 'abc-123', regex used for validation is '[a-z]([-a-z0-9]*[a-z0-9])?')");
  }

  /** The least that any object's name must be: usable as one segment of a path. */
  public static List<String> pathSegment(String name) {
    if (name.equals(".") || name.equals("..")) {
      return List.of("may not be '" + name + "'");
    }
    List<String> problems = new ArrayList<>(0);
    for (String forbidden : List.of("/", "%")) {
      if (name.contains(forbidden)) {
        problems.add("may not contain '" + forbidden + "'");
      }
    }
    return problems;
  }

  /** A label or annotation key, or a finalizer: a name with an optional DNS prefix. */
  public static List<String> qualifiedName(String key) {
    int slash = key.indexOf('/');
    if (slash != key.lastIndexOf('/')) {
      return List.of("a qualified name " + NAME_PART
          + " with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')");
    }
    List<String> problems = new ArrayList<>(0);
    if (slash == 0) {
      problems.add("prefix part must be non-empty");
    } else if (slash > 0) {
      dnsSubdomain(key.substring(0, slash)).forEach(problem -> problems.add("prefix part " + problem));
    }
    String name = key.substring(slash + 1);
    if (name.isEmpty()) {
      problems.add("name part must be non-empty");
    }
    problems(name, 63, isNamePart(name), NAME_PART).forEach(problem -> problems.add("name part " + problem));
    return problems;
  }

  public static List<String> labelValue(String value) {
    return problems(value, 63, value.isEmpty() || isNamePart(value), "a valid label must be an empty string or "
        + "consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character "
        + "(e.g. 'MyValue',  or 'my_value',  or '12345', regex used for validation is "
        + "'(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')");
  }

  /** A key of a ConfigMap or Secret, which becomes a file name. */
  public static List<String> dataKey(String key) {
    List<String> problems = new ArrayList<>(problems(key, 253, !key.isEmpty() && all(key, NameRules::isNameCharacter),
        "a valid config key must consist of alphanumeric characters, '-', '_' or '.' (e.g. 'key.name',  or "
            + "'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')"));
    if (key.equals(".") || key.equals("..")) {
      problems.add("must not be '" + key + "'");
    } else if (key.startsWith("..")) {
      problems.add("must not start with '..'");
    }
    return problems;
  }

  public static List<String> portName(String name) {
    List<String> problems = new ArrayList<>(
        problems(name, 15, !name.isEmpty() && all(name, c -> isLowerOrDigit(c) || c == '-'),
            "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)"));
    if (all(name, c -> c < 'a' || c > 'z')) {
      problems.add("must contain at least one letter (a-z)");
    }
    if (name.contains("--")) {
      problems.add("must not contain consecutive hyphens");
    }
    if (name.startsWith("-") || name.endsWith("-")) {
      problems.add("must not begin or end with a hyphen");
    }
    return problems;
  }

  public static List<String> environmentVariable(String name) {
    return all(name, c -> c >= ' ' && c <= '~' && c != '=')
        ? List.of()
        : List.of("a valid environment variable name must consist only of printable ASCII characters other than '='");
  }

  private static List<String> problems(String name, int longest, boolean wellFormed, String form) {
    if (name.length() <= longest) {
      return wellFormed ? List.of() : List.of(form);
    }
    String tooLong = "must be no more than " + longest + " characters";
    return wellFormed ? List.of(tooLong) : List.of(tooLong, form);
  }

  private static boolean isSubdomain(String name) {
    for (String label : name.split("\\.", -1)) {
      if (!isLabel(label)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isLabel(String name) {
    return endsAre(name, NameRules::isLowerOrDigit) && all(name, c -> isLowerOrDigit(c) || c == '-');
  }

  private static boolean isNamePart(String name) {
    return endsAre(name, NameRules::isLetterOrDigit) && all(name, NameRules::isNameCharacter);
  }

  private static boolean endsAre(String name, IntPredicate allowed) {
    return !name.isEmpty() && allowed.test(name.charAt(0)) && allowed.test(name.charAt(name.length() - 1));
  }

  private static boolean all(String name, IntPredicate allowed) {
    for (int i = 0; i < name.length(); i++) {
      if (!allowed.test(name.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isNameCharacter(int c) {
    return isLetterOrDigit(c) || c == '-' || c == '_' || c == '.';
  }

  private static boolean isLetterOrDigit(int c) {
    return isLowerOrDigit(c) || (c >= 'A' && c <= 'Z');
  }

  private static boolean isLowerOrDigit(int c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
  }
}
