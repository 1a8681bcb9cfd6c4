package dev.kubesim.engine.internal.format;

import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Controller.Program;
import dev.kubesim.engine.scenario.Lambda;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Replacement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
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

  static List<Controller> read(Value list, List<Manifest> setup, Source source) {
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
      Program program = program(entry, Grammar.PROGRAMS, source);
      String name = entry.find("name").map(Value::asText).orElseGet(() -> unique(nameOf(program, entry), taken));
      Controller controller = controller(entry, name, program, setup, source);
      if (controller.deployment().isPresent()
          && controllers.stream().anyMatch(other -> describe(other).equals(describe(controller)))) {
        throw entry.require("deployment").error("another controller already runs as this Deployment");
      }
      controllers.add(controller);
    }
    return List.copyOf(controllers);
  }

  private static Optional<String> describe(Controller controller) {
    return controller.deployment().map(Controller.Deployment::toString);
  }

  private static Controller controller(Value entry, String name, Program program, List<Manifest> setup, Source source) {
    Optional<DeploymentForm> deployment = entry.find("deployment").map(_ -> DeploymentForm.read(entry, setup));
    if (deployment.isEmpty() && entry.find("container").isPresent()) {
      throw entry.require("container").error("\"container\" needs \"deployment\"");
    }
    int replicas = entry.find("replicas").map(n -> n.asInt(deployment.isPresent() ? 0 : 1, Grammar.MOST_REPLICAS))
        .or(() -> deployment.map(DeploymentForm::replicas)).orElse(1);
    String namespace = deployment.map(it -> it.reference().namespace()).orElse("default");
    Replacement.Environment env = EnvForm.read(entry);
    return new Controller(name, program, replicas, entry.list("args").stream().map(Value::asWritten).toList(),
        env.values(), textMap(entry, "properties"),
        entry.list("classpath").stream().map(source::classpathEntry).toList(),
        entry.find("serviceAccount").map(account -> serviceAccount(account, namespace))
            .or(() -> deployment.map(DeploymentForm::account)),
        entry.origin(), env.sources(), deployment.map(DeploymentForm::reference));
  }

  static Program program(Value entry, List<String> forms, Source source) {
    String form = entry.oneOf(forms);
    Value value = entry.require(form);
    return switch (form) {
      case "main" -> new Controller.Main(value.asText());
      case "jar" -> new Controller.Jar(source.classpathEntry(value));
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
        refuse(entry, form, "env", "properties", "deployment");
        yield new Controller.Kit(value.asText());
      }
      default -> {
        refuse(entry, form, "args", "env", "properties", "classpath", "serviceAccount", "deployment");
        yield new Controller.Builtin(value.asText());
      }
    };
  }

  private static Controller.ServiceAccount serviceAccount(Value value, String usualNamespace) {
    Matcher parts = SERVICE_ACCOUNT.matcher(value.asText());
    if (!parts.matches()) {
      throw value.mustBe("NAME or NAMESPACE/NAME, in lower case");
    }
    return new Controller.ServiceAccount(Objects.requireNonNullElse(parts.group(1), usualNamespace), parts.group(2));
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
  private static String nameOf(Program program, Value entry) {
    String full = switch (program) {
      case Controller.Main main -> main.className();
      // A framework gives every project's jar the same name.
      case Controller.Jar _ when entry.find("deployment").isPresent() ->
        entry.require("deployment").asText().replaceFirst(".*/", "").replace('.', '-');
      case Controller.Jar jar -> String.valueOf(jar.path().getFileName()).replaceFirst("(-\\d.*)?\\.[^.]*$", "");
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
