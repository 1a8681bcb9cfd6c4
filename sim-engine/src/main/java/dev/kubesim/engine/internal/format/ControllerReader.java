package dev.kubesim.engine.internal.format;

import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Controller.Program;
import dev.kubesim.engine.scenario.Lambda;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code spec.controllers}. */
final class ControllerReader {
  /** Leaves room in a DNS label for the numbers that tell controllers and their processes apart. */
  private static final int MAX_DERIVED_NAME = 50;

  private static final Pattern SERVICE_ACCOUNT = Pattern.compile("(?:([-a-z0-9]+)/)?([-.a-z0-9]+)");

  private ControllerReader() {}

  static List<Controller> read(Value list, Source source) {
    List<Value> entries = list.asList();
    if (entries.isEmpty()) {
      throw list.error("a scenario needs at least one controller");
    }
    Set<String> taken = new HashSet<>();
    for (Value entry : entries) {
      entry.withOnly(Grammar.CONTROLLER);
      entry.find("name").ifPresent(name -> {
        if (!taken.add(Names.dnsLabel(name))) {
          throw name.error("another controller is already called " + Wording.quote(name.asText()));
        }
      });
    }
    List<Controller> controllers = new ArrayList<>();
    for (Value entry : entries) {
      Program program = program(entry);
      String name = entry.find("name").map(Value::asText).orElseGet(() -> unique(nameOf(program), taken));
      controllers.add(
          new Controller(name, program, entry.find("replicas").map(n -> n.asInt(1, Grammar.MOST_REPLICAS)).orElse(1),
              entry.list("args").stream().map(Value::asWritten).toList(), textMap(entry, "env"),
              textMap(entry, "properties"), entry.list("classpath").stream().map(source::classpathEntry).toList(),
              entry.find("serviceAccount").map(ControllerReader::serviceAccount), entry.origin()));
    }
    return List.copyOf(controllers);
  }

  private static Program program(Value entry) {
    String form = entry.oneOf(Grammar.PROGRAMS);
    Value value = entry.require(form);
    return switch (form) {
      case "main" -> new Controller.Main(value.asText());
      case "reconcilers" -> {
        refuse(entry, form, "args");
        if (value.asList().isEmpty()) {
          throw value.error("\"reconcilers\" needs at least one class");
        }
        yield new Controller.Reconcilers(value.asList().stream().map(Value::asText).toList());
      }
      case "factories" -> {
        refuse(entry, form, "args");
        yield new Controller.Factories(value.asList().stream().map(Value::asText).map(Lambda::new).toList());
      }
      case "kit" -> {
        refuse(entry, form, "env", "properties");
        yield new Controller.Kit(value.asText());
      }
      default -> {
        refuse(entry, form, "args", "env", "properties", "classpath", "serviceAccount");
        yield new Controller.Builtin(value.asText());
      }
    };
  }

  private static Controller.ServiceAccount serviceAccount(Value value) {
    Matcher parts = SERVICE_ACCOUNT.matcher(value.asText());
    if (!parts.matches()) {
      throw value.mustBe("NAME or NAMESPACE/NAME, in lower case");
    }
    return new Controller.ServiceAccount(Objects.requireNonNullElse(parts.group(1), "default"), parts.group(2));
  }

  private static void refuse(Value entry, String form, String... keys) {
    for (String key : keys) {
      entry.find(key).ifPresent(value -> {
        throw value.error(Wording.quote(key) + " has no effect with " + Wording.quote(form));
      });
    }
  }

  /** A mapping of scalars, which may be left out. */
  static SortedMap<String, String> textMap(Value owner, String key) {
    SortedMap<String, String> texts = new TreeMap<>();
    owner.find(key).ifPresent(
        map -> map.asMapping().fields().forEach((name, field) -> texts.put(name, field.value().asWritten())));
    return Collections.unmodifiableSortedMap(texts);
  }

  /** {@code com.example.HTTPShopOperator} becomes {@code http-shop-operator}. */
  private static String nameOf(Program program) {
    String full = switch (program) {
      case Controller.Main main -> main.className();
      case Controller.Reconcilers reconcilers -> reconcilers.classNames().getFirst();
      case Controller.Factories _ -> "operator";
      case Controller.Builtin builtin -> builtin.name();
      case Controller.Kit kit -> kit.className();
    };
    String words = full.substring(Math.max(full.lastIndexOf('.'), full.lastIndexOf('$')) + 1)
        .replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-").toLowerCase(Locale.ROOT)
        .replaceAll("[^a-z0-9]+", "-");
    String name = words.substring(0, Math.min(words.length(), MAX_DERIVED_NAME)).replaceAll("^-|-$", "");
    return name.isEmpty() ? "controller" : name;
  }

  private static String unique(String base, Set<String> taken) {
    String name = base;
    for (int number = 2; !taken.add(name); number++) {
      name = base + "-" + number;
    }
    return name;
  }
}
