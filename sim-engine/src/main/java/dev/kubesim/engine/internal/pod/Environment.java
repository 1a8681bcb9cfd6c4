package dev.kubesim.engine.internal.pod;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.process.Unstartable;
import dev.kubesim.engine.scenario.Controller;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out a container's variables as a kubelet does, with the scenario's on top. */
final class Environment {
  private static final Pattern REFERENCE = Pattern.compile("\\$(?:\\$|\\(([^)]*)\\))");

  private final Sources sources;
  private final JsonObject container;
  private final SortedMap<String, String> variables = new TreeMap<>();

  private Environment(Sources sources, JsonObject container) {
    this.sources = sources;
    this.container = container;
  }

  static SortedMap<String, String> of(Sources sources, JsonObject container, Controller controller)
      throws Unstartable {
    Environment env = new Environment(sources, container);
    if (controller.deployment().isPresent()) {
      env.addServices();
    } else {
      env.variables.put("KUBERNETES_NAMESPACE", controller.namespace());
      env.variables.put("KUBERNETES_TRYNAMESPACEPATH", "false");
    }
    // The last two keep fabric8 from reading this machine's kubeconfig, and a token that nothing looks at.
    env.variables.putAll(Map.of("KUBERNETES_SERVICE_HOST", "kubernetes.default.svc", "KUBERNETES_SERVICE_PORT", "443",
        "KUBERNETES_AUTH_TRYKUBECONFIG", "false", "KUBERNETES_AUTH_TRYSERVICEACCOUNT", "false"));
    for (JsonObject from : container.array("envFrom").objects()) {
      env.addAll(from);
    }
    SortedMap<String, String> given = new TreeMap<>(controller.env());
    for (Map.Entry<String, JsonObject> source : controller.envSources().entrySet()) {
      env.valueFrom(source.getValue()).ifPresent(value -> given.put(source.getKey(), value));
    }
    env.variables.putAll(given);
    for (JsonObject variable : container.array("env").objects()) {
      if (!given.containsKey(variable.text("name"))) {
        env.add(variable);
      }
    }
    return env.variables;
  }

  /** Puts each variable's value for its {@code $(NAME)}. {@code $$} is a dollar, and an unknown name is left alone. */
  static String expand(String text, Map<String, String> variables) {
    return REFERENCE.matcher(text).replaceAll(found -> Matcher
        .quoteReplacement(found.group(1) == null ? "$" : variables.getOrDefault(found.group(1), found.group())));
  }

  private void add(JsonObject variable) throws Unstartable {
    Optional<String> value = variable.has("valueFrom")
        ? valueFrom(variable.object("valueFrom"))
        : Optional.of(expand(variable.text("value"), variables));
    value.ifPresent(text -> variables.put(variable.text("name"), text));
  }

  private void addAll(JsonObject from) throws Unstartable {
    Optional<SortedMap<String, byte[]>> data = from.has("secretRef")
        ? sources.data(Sources.SECRET, from.object("secretRef"))
        : sources.data(Sources.CONFIG_MAP, from.object("configMapRef"));
    data.ifPresent(all -> all.forEach((key, value) -> variables.put(from.text("prefix") + key, text(value))));
  }

  private Optional<String> valueFrom(JsonObject from) throws Unstartable {
    if (from.has("fieldRef") || from.has("resourceFieldRef")) {
      return Optional.of(sources.downward(from, container));
    }
    boolean secret = from.has("secretKeyRef");
    JsonObject reference = from.object(secret ? "secretKeyRef" : "configMapKeyRef");
    return sources.value(secret ? Sources.SECRET : Sources.CONFIG_MAP, reference, reference.text("key"))
        .map(Environment::text);
  }

  private static String text(byte[] value) {
    return new String(value, StandardCharsets.UTF_8);
  }

  private void addServices() {
    boolean links = !Json.of(false).equals(sources.pod().at("spec", "enableServiceLinks"));
    for (JsonObject service : sources.server().objects(Sources.SERVICE)) {
      String address = service.object("spec").text("clusterIP");
      boolean visible = ObjectKey.of(service).equals(new ObjectKey("default", "kubernetes"))
          || (links && Metadata.namespace(service).equals(Metadata.namespace(sources.pod())));
      if (visible && !address.isEmpty() && !address.equals("None")) {
        addService(variableName(Metadata.name(service)), address, service.object("spec").array("ports").objects());
      }
    }
  }

  private void addService(String name, String address, List<JsonObject> ports) {
    variables.put(name + "_SERVICE_HOST", address);
    // The first port goes last, since its values are those of the names that say no port.
    for (JsonObject port : ports.reversed()) {
      String number = Long.toString(port.integer("port", 0));
      String protocol = port.text("protocol").toLowerCase(Locale.ROOT);
      String url = protocol + "://" + address + ":" + number;
      String link = name + "_PORT_" + number + "_" + variableName(protocol);
      variables.putAll(Map.of(name + "_SERVICE_PORT", number, name + "_PORT", url, link, url, link + "_PROTO", protocol,
          link + "_PORT", number, link + "_ADDR", address));
      if (!port.text("name").isEmpty()) {
        variables.put(name + "_SERVICE_PORT_" + variableName(port.text("name")), number);
      }
    }
  }

  private static String variableName(String name) {
    return name.toUpperCase(Locale.ROOT).replace('-', '_');
  }
}
