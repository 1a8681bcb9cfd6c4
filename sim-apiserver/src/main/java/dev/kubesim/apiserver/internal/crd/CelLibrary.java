package dev.kubesim.apiserver.internal.crd;

import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.DOUBLE;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;

import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelOptions;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelListsExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.kubesim.apiserver.internal.syntax.InputLimits;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.internal.syntax.Url;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;

/** CEL as Kubernetes sets it up: the standard extensions, and its own libraries. */
@SuppressWarnings("Immutable") // CEL wants its functions marked as holding no state. Ours hold none.
final class CelLibrary {
  private static final CelType ANY = CelFunctions.ANY;
  private static final CelType TEXTS = CelFunctions.TEXTS;

  private final CelBuilder cel = CelFactory.plannerCelBuilder();
  private final CelFunctions functions = new CelFunctions(cel);

  private CelLibrary() {}

  /** For a scenario's checks: what the server has, and the list extension that it gets only in 1.35. */
  static CelBuilder withListExtension() {
    CelListsExtensions lists = CelExtensions.lists(EnumSet.complementOf(EnumSet.of(CelListsExtensions.Function.RANGE)));
    return builder().addCompilerLibraries(lists).addRuntimeLibraries(lists);
  }

  /** All but the variables. */
  static CelBuilder builder() {
    CelOptions options = CelOptions.current().enableHeterogeneousNumericComparisons(true).enableOptionalSyntax(true)
        .comprehensionMaxIterations(500_000).maxRegexProgramSize(20_000).build();
    // Ours take the place of the two that can make one call's result vastly larger than its arguments.
    CelStringExtensions strings = CelExtensions.strings(
        EnumSet.complementOf(EnumSet.of(CelStringExtensions.Function.REPLACE, CelStringExtensions.Function.JOIN)));
    CelLibrary library = new CelLibrary();
    library.cel.setOptions(options).setStandardMacros(CelStandardMacro.STANDARD_MACROS)
        .addCompilerLibraries(strings, CelExtensions.optional(), CelExtensions.sets(),
            CelExtensions.comprehensions())
        .addRuntimeLibraries(strings, CelExtensions.optional(), CelExtensions.sets(),
            CelExtensions.comprehensions());
    library.lists();
    library.texts();
    library.quantities();
    library.urls();
    CelAddresses.addTo(library.functions);
    CelFormats.addTo(library.functions);
    Semver.addTo(library.functions);
    return library.cel;
  }

  private void lists() {
    List<CelType> list = List.of(ListType.create(ANY));
    List<Class<?>> one = List.of(List.class);
    functions.method("isSorted", BOOL, list, one, a -> list(a[0]).equals(sorted(a[0])));
    functions.method("min", ANY, list, one, a -> sorted(a[0]).get(0));
    functions.method("max", ANY, list, one, a -> sorted(a[0]).get(list(a[0]).size() - 1));
    functions.method("sum", ANY, list, one, a -> sum(list(a[0])));
    List<CelType> listAndItem = List.of(ListType.create(ANY), ANY);
    List<Class<?>> two = List.of(List.class, Object.class);
    functions.method("indexOf", INT, listAndItem, two, a -> (long) list(a[0]).indexOf(a[1]));
    functions.method("lastIndexOf", INT, listAndItem, two, a -> (long) list(a[0]).lastIndexOf(a[1]));
  }

  private static Object sum(List<?> items) {
    if (items.stream().allMatch(Long.class::isInstance)) {
      return items.stream().mapToLong(Long.class::cast).reduce(0, Math::addExact);
    }
    return items.get(0) instanceof Duration
        ? (Object) items.stream().map(Duration.class::cast).reduce(Duration.ZERO, Duration::plus)
        : (Object) items.stream().mapToDouble(item -> ((Number) item).doubleValue()).sum();
  }

  private static List<?> list(Object value) {
    return (List<?>) value;
  }

  private static List<?> sorted(Object value) {
    return list(value).stream().sorted().toList();
  }

  private void texts() {
    functions.method("find", STRING, List.of(String.class, String.class),
        a -> matches(a, 1).stream().findFirst().orElse(""));
    functions.method("findAll", TEXTS, List.of(String.class, String.class), a -> matches(a, -1));
    functions.method("findAll", TEXTS, List.of(String.class, String.class, Long.class), a -> matches(a, (Long) a[2]));
    functions.method("join", STRING, List.of(TEXTS), List.of(List.class), a -> join(list(a[0]), ""));
    functions.method("join", STRING, List.of(TEXTS, STRING), List.of(List.class, String.class),
        a -> join(list(a[0]), (String) a[1]));
    functions.method("replace", STRING, List.of(String.class, String.class, String.class), a -> replace(a, -1));
    functions.method("replace", STRING, List.of(String.class, String.class, String.class, Long.class),
        a -> replace(a, (Long) a[3]));
  }

  private static List<String> matches(Object[] arguments, long most) {
    List<String> found = new ArrayList<>();
    var matcher = Patterns.compile((String) arguments[1]).matcher((String) arguments[0]);
    while (found.size() != most && matcher.find()) {
      found.add(matcher.group());
    }
    return found;
  }

  private static String replace(Object[] arguments, long most) {
    String[] pieces = ((String) arguments[0]).split(Pattern.quote((String) arguments[1]),
        most < 0 ? -1 : (int) Math.min(most, InputLimits.BODY_BYTES) + 1);
    return join(List.of(pieces), (String) arguments[2]);
  }

  private static String join(List<?> pieces, String separator) {
    StringJoiner joined = new StringJoiner(separator);
    for (Object piece : pieces) {
      if (joined.add((String) piece).length() > InputLimits.BODY_BYTES) {
        throw new IllegalArgumentException("the result is longer than " + InputLimits.BODY_BYTES);
      }
    }
    return joined.toString();
  }

  /** A quantity, in a type that CEL has no conversion for. */
  private record Amount(BigDecimal value) {
    Amount {
      value = value.stripTrailingZeros();
    }

    static BigDecimal of(Object operand) {
      return operand instanceof Amount amount ? amount.value : BigDecimal.valueOf((Long) operand);
    }
  }

  private void quantities() {
    List<Class<?>> one = List.of(Amount.class);
    List<Class<?>> two = List.of(Amount.class, Object.class);
    List<Class<?>> any = List.of(Object.class, Object.class);
    List<CelType> alike = List.of(ANY, ANY);
    CelType amount = CelFunctions.typeOf(Amount.class);
    functions.parser("quantity", amount, "isQuantity", text -> new Amount(Quantity.parse(text).value()));
    functions.function("sign", INT, one, a -> (long) Amount.of(a[0]).signum());
    functions.method("sign", INT, one, a -> (long) Amount.of(a[0]).signum());
    functions.method("isInteger", BOOL, one,
        a -> Amount.of(a[0]).scale() <= 0 && Amount.of(a[0]).toBigInteger().bitLength() < 64);
    functions.method("asInteger", INT, one, a -> Amount.of(a[0]).longValueExact());
    functions.method("asApproximateFloat", DOUBLE, one, a -> Amount.of(a[0]).doubleValue());
    functions.method("add", amount, two, a -> new Amount(Amount.of(a[0]).add(Amount.of(a[1]))));
    functions.method("sub", amount, two, a -> new Amount(Amount.of(a[0]).subtract(Amount.of(a[1]))));
    functions.method("compareTo", INT, alike, any, a -> (long) compare(a[0], a[1]));
    functions.method("isGreaterThan", BOOL, alike, any, a -> compare(a[0], a[1]) > 0);
    functions.method("isLessThan", BOOL, alike, any, a -> compare(a[0], a[1]) < 0);
  }

  /** Two quantities, or two versions. */
  private static int compare(Object left, Object right) {
    return Integer.signum(left instanceof Semver version
        ? version.compareTo((Semver) right)
        : Amount.of(left).compareTo(Amount.of(right)));
  }

  private void urls() {
    functions.function("isURL", BOOL, List.of(String.class), a -> Url.parse((String) a[0]).isPresent());
    functions.function("url", CelFunctions.typeOf(Url.class), List.of(String.class),
        a -> Url.parse(((String) a[0]).split("#", 2)[0])
            .orElseThrow(() -> new IllegalArgumentException("URL parse error during conversion from string")));
    urlPart("getScheme", Url::scheme);
    urlPart("getHost", Url::host);
    urlPart("getHostname", Url::hostname);
    urlPart("getPort", Url::port);
    urlPart("getEscapedPath", Url::escapedPath);
    functions.method("getQuery", MapType.create(STRING, TEXTS), List.of(Url.class), a -> query((Url) a[0]));
  }

  private static Map<String, List<String>> query(Url url) {
    Map<String, List<String>> query = new LinkedHashMap<>();
    for (String pair : url.query().split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (!pair.isEmpty()) {
        query.computeIfAbsent(URLDecoder.decode(parts[0], StandardCharsets.UTF_8), unused -> new ArrayList<>())
            .add(parts.length == 1 ? "" : URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
      }
    }
    return query;
  }

  private void urlPart(String name, Function<Url, String> part) {
    functions.method(name, STRING, List.of(Url.class), a -> part.apply((Url) a[0]));
  }
}
