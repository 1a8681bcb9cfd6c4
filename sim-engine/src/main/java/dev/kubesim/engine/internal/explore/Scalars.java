package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.internal.model.Quantities;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.draw.SchemaValues;
import dev.kubesim.runtime.Choices;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The values to try in a field that holds one, going by its schema, its name and what it holds. The best come first.
 */
final class Scalars {
  private static final Pattern AMOUNT = Pattern.compile("\\d+(\\.\\d+)?(m|[KMGT]i|[kMGT])");
  private static final Pattern AMOUNT_NAME = Pattern.compile("(?i).*(cpu|memory|storage|size|sizeLimit|capacity)");
  private static final Pattern COUNT_NAME = Pattern.compile("(?i).*(replicas|instances|size|count|nodes|members)");
  private static final Pattern REFERENCE_NAME =
      Pattern.compile("(?i).*(name|ref|secret|configMap|class|namespace|key)");
  private static final Pattern CREDENTIAL_NAME = Pattern.compile("(?i)pass|pwd|token|secret|credential|\\w+key$|auth");
  private static final Pattern LAST_NUMBER = Pattern.compile("(\\d{1,9})(\\D*)$");
  /** A count above this would only make a run slow. */
  private static final int MOST_COUNTED = 12;
  private static final int DRAWN = 4;
  /** Fields of Kubernetes' own types whose values CRDs seldom list. */
  private static final Map<String, List<String>> KNOWN = Map.of(
      "imagePullPolicy", List.of("Always", "IfNotPresent"), "pullPolicy", List.of("Always", "IfNotPresent"),
      "serviceType", List.of("NodePort", "ClusterIP", "LoadBalancer"), "protocol", List.of("TCP", "UDP"),
      "effect", List.of("NoSchedule", "NoExecute"), "accessModes", List.of("ReadWriteOnce", "ReadWriteMany"),
      "topologyKey", List.of("kubernetes.io/hostname"), "whenUnsatisfiable", List.of("ScheduleAnyway"),
      "schedule", List.of("0 3 1 1 *", "30 4 2 2 *"), "mountPath", List.of("/extra", "/other"));

  private Scalars() {}

  static List<Candidate> of(String name, JsonObject schema, @Nullable Json current) {
    List<Candidate> all = new ArrayList<>();
    String type = schema.text("type");
    if (!schema.array("enum").isEmpty()) {
      schema.array("enum").items().forEach(value -> all.add(Candidate.meaningful(value)));
    } else if (type.equals("boolean") || current instanceof Json.Bool) {
      all.addAll(List.of(Candidate.meaningful(Json.of(true)), Candidate.meaningful(Json.of(false))));
    } else if (type.equals("integer") || type.equals("number") || current instanceof Json.Int
        || (schema.flag("x-kubernetes-int-or-string") && current == null && !AMOUNT_NAME.matcher(name).matches())) {
      all.addAll(numbers(name, schema, current instanceof Json.Int(long value) ? value : -1));
    } else if (!(current instanceof Json.Real)) {
      all.addAll(texts(name, schema, current instanceof Json.Text(String text) ? text : ""));
    }
    Set<Json> seen = new HashSet<>();
    seen.add(current == null ? Objects.requireNonNullElse(schema.get("default"), Json.Null.INSTANCE) : current);
    return all.stream().filter(it -> fits(it.value(), schema) && seen.add(it.value())).toList();
  }

  /** {@code current} is negative if there is none. */
  private static List<Candidate> numbers(String name, JsonObject schema, long current) {
    long step = Math.max(1, schema.integer("multipleOf", 1));
    long least = schema.integer("minimum", Long.MIN_VALUE);
    long most = schema.integer("maximum", Long.MAX_VALUE);
    boolean isCount = COUNT_NAME.matcher(name).matches();
    long usual = name.toLowerCase(Locale.ROOT).endsWith("port") ? 8443 : 2;
    long base = current >= 0 ? current : Math.clamp(usual, least, Math.max(least, most)) - step;
    List<Candidate> all = new ArrayList<>();
    for (long value : List.of(base + step, base + 2 * step, base - step)) {
      if (value > 0) {
        all.add(Candidate.meaningful(Json.of(value)));
      }
    }
    boolean allowsZero = least == 0 || name.matches("(?i)replicas|instances");
    all.add(new Candidate(Json.of(0), allowsZero ? Candidate.Sense.MEANINGFUL : Candidate.Sense.DOUBTFUL));
    if (least > 0) {
      all.add(Candidate.meaningful(Json.of(least)));
    }
    if (isCount && base < MOST_COUNTED) {
      // Past ten, names no longer sort as their numbers do.
      all.add(Candidate.meaningful(Json.of(Math.min(most, MOST_COUNTED - 1))));
    } else if (most <= MOST_COUNTED || (most < Integer.MAX_VALUE && name.matches("(?i).*(port|percent.*|seconds)"))) {
      all.add(Candidate.meaningful(Json.of(most)));
    }
    return all;
  }

  private static List<Candidate> texts(String name, JsonObject schema, String current) {
    if (KNOWN.containsKey(name)) {
      return Objects.requireNonNull(KNOWN.get(name)).stream().map(Candidate::meaningful).toList();
    }
    boolean isStated = schema.has("pattern") || schema.has("format");
    boolean takesAmounts = AMOUNT_NAME.matcher(name).matches() || schema.text("pattern").contains("Gi");
    if (AMOUNT.matcher(current).matches() && (takesAmounts || current.endsWith("i"))) {
      return amounts(current);
    }
    if (takesAmounts && current.matches("\\d{0,4}(\\.\\d+)?")) {
      String usual = name.toLowerCase(Locale.ROOT).contains("cpu") ? "1" : "1Gi";
      List<Candidate> amounts = new ArrayList<>(List.of(Candidate.meaningful(usual)));
      amounts.addAll(amounts(current.isEmpty() ? usual : current));
      if (amounts.stream().anyMatch(it -> fits(it.value(), schema))) {
        return amounts;
      }
    }
    List<Candidate> all = new ArrayList<>(images(name, current));
    // A value near a password would give it away.
    String seed = current.isEmpty() || CREDENTIAL_NAME.matcher(name).find() ? usualText(name) : current;
    // A reference to nothing is allowed by any pattern, and yet cannot be served.
    Candidate.Sense sense = isStated && !REFERENCE_NAME.matcher(name).matches()
        ? Candidate.Sense.MEANINGFUL
        : Candidate.Sense.DOUBTFUL;
    all.add(new Candidate(Json.of(varied(seed)), sense));
    for (int i = 1; isStated && i <= DRAWN && all.stream().filter(it -> fits(it.value(), schema)).count() < 2; i++) {
      Choices choices = Choices.of(i);
      try {
        all.add(new Candidate(new SchemaValues(choices::below).of(schema.with("type", "string")), sense));
      } catch (RuntimeException unsupportedPattern) {
        break;
      }
    }
    long longest = schema.integer("maxLength", 0);
    if (longest > seed.length() && longest <= 1024) {
      all.add(new Candidate(Json.of("a".repeat((int) longest - seed.length()) + seed), sense));
    }
    all.add(Candidate.doubtful(""));
    return all;
  }

  private static String usualText(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.matches(".*(host|hostname|domain)s?")) {
      return "app1.example.test";
    }
    return lower.matches(".*(url|uri)") ? "https://app1.example.test" : lower.endsWith("path") ? "/extra1" : "extra1";
  }

  /** Another text of the same form. */
  static String varied(String text) {
    Matcher number = LAST_NUMBER.matcher(text);
    if (number.find()) {
      return text.substring(0, number.start()) + (Long.parseLong(number.group(1)) + 1) + number.group(2);
    }
    return text.matches("[\\w-]+(\\.[\\w-]+)+") ? "b" + text : text + "b";
  }

  /** A larger amount, the same in other spellings, and a smaller one. Only the same cannot pass a limit beside it. */
  private static List<Candidate> amounts(String current) {
    BigDecimal amount = Quantities.parse(current);
    BigDecimal mebibytes = amount.divide(BigDecimal.valueOf(1 << 20));
    List<Candidate> all = new ArrayList<>();
    if (current.endsWith("i") && mebibytes.stripTrailingZeros().scale() <= 0) {
      long size = mebibytes.longValue();
      long wholeGibibytes = Math.ceilDiv(size + 1, 1024);
      all.add(Candidate.doubtful(wholeGibibytes * 1024 + "Mi"));
      all.add(Candidate.meaningful(size + "Mi"));
      all.add(Candidate.doubtful(wholeGibibytes + 1 + "Gi"));
      all.add(Candidate.doubtful(wholeGibibytes + ".5Gi"));
      all.add(Candidate.doubtful(Math.max(1, size / 2) + "Mi"));
      all.add(Candidate.meaningful(amount.toBigInteger().toString()));
    } else if (current.matches("[\\d.]+m?")) {
      all.add(Candidate.doubtful((amount.longValue() + 1) * 1000 + "m"));
      all.add(Candidate.meaningful(amount.stripTrailingZeros().toPlainString()));
      all.add(Candidate.meaningful(amount.movePointRight(3).toBigInteger() + "m"));
      all.add(Candidate.doubtful("0.1"));
    } else {
      all.add(Candidate.doubtful(varied(current)));
      all.add(Candidate.meaningful(amount.toBigInteger().toString()));
    }
    return all;
  }

  /** The simulated kubelet never pulls the tag {@code missing}, and never finds {@code unready} ready. */
  private static List<Candidate> images(String name, String current) {
    if (name.matches("(?i)(image)?tag|version")) {
      return List.of(Candidate.doubtful(varied(current.isEmpty() ? "1" : current)),
          new Candidate(Json.of("missing"), Candidate.Sense.HARMFUL));
    }
    if (!name.matches("(?i).*image(name)?")) {
      return List.of();
    }
    String repository = current.isEmpty() ? "app" : current.replaceFirst("(:[\\w.-]+)?(@.*)?$", "");
    String tag = current.startsWith(repository + ":") ? current.substring(repository.length() + 1) : "1";
    return List.of(Candidate.meaningful(repository + ":" + varied(tag.replaceFirst("@.*", ""))),
        new Candidate(Json.of(repository + ":missing"), Candidate.Sense.HARMFUL),
        new Candidate(Json.of(repository + ":unready"), Candidate.Sense.HARMFUL),
        Candidate.meaningful("registry.example.test:5000/team/app@sha256:" + "0123456789abcdef".repeat(4)),
        Candidate.meaningful(repository));
  }

  /** A first sieve, so that a field's best values are ones that it takes. The API server has the last word. */
  private static boolean fits(Json value, JsonObject schema) {
    if (value instanceof Json.Int(long number)) {
      return number >= schema.integer("minimum", Long.MIN_VALUE) && number <= schema.integer("maximum", Long.MAX_VALUE);
    }
    if (!(value instanceof Json.Text(String text))) {
      return true;
    }
    try {
      return text.length() >= schema.integer("minLength", 0) && text.length() <= schema.integer("maxLength", 1 << 20)
          && Pattern.compile(schema.text("pattern")).matcher(text).find();
    } catch (PatternSyntaxException onlyInGo) {
      return true;
    }
  }
}
