package dev.kubesim.engine.internal.pod;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.model.Quantities;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.http.Certificates;
import dev.kubesim.engine.internal.process.Unstartable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a Pod's variables and files are filled from: its own fields, and the ConfigMaps and Secrets beside it. */
record Sources(ApiServer server, JsonObject pod) {
  static final ResourceType CONFIG_MAP = new ResourceType("", "v1", "ConfigMap", "configmaps", true);
  static final ResourceType SECRET = new ResourceType("", "v1", "Secret", "secrets", true);
  static final ResourceType SERVICE = new ResourceType("", "v1", "Service", "services", true);
  static final ResourceType POD = new ResourceType("", "v1", "Pod", "pods", true);
  static final ResourceType NODE = new ResourceType("", "v1", "Node", "nodes", false);

  private static final Pattern SUBSCRIPT = Pattern.compile("metadata\\.(labels|annotations)\\['(.*)']");

  /** A ConfigMap's or a Secret's contents by key. Empty if it does not exist and the reference is optional. */
  Optional<SortedMap<String, byte[]>> data(ResourceType type, JsonObject reference) throws Unstartable {
    String name = reference.text(reference.has("secretName") ? "secretName" : "name");
    SortedMap<String, byte[]> data = new TreeMap<>();
    if (type.equals(CONFIG_MAP) && name.equals("kube-root-ca.crt")) {
      data.put("ca.crt", bytes(Certificates.authorityPem()));
      return Optional.of(data);
    }
    JsonObject object = server.object(type, new ObjectKey(Metadata.namespace(pod), name)).orElse(null);
    if (object == null) {
      if (reference.flag("optional")) {
        return Optional.empty();
      }
      throw new Unstartable(type.kind().toLowerCase(Locale.ROOT) + " \"" + name + "\" not found");
    }
    JsonObject encoded = object.object(type.equals(SECRET) ? "data" : "binaryData");
    encoded.names().forEach(key -> data.put(key, Base64.getMimeDecoder().decode(encoded.text(key))));
    if (type.equals(CONFIG_MAP)) {
      object.object("data").names().forEach(key -> data.put(key, bytes(object.object("data").text(key))));
    }
    return Optional.of(data);
  }

  /** One key's contents. Empty if it is lacking and the reference is optional. */
  Optional<byte[]> value(ResourceType type, JsonObject reference, String key) throws Unstartable {
    Optional<byte[]> value = data(type, reference).map(data -> data.get(key));
    if (value.isEmpty() && !reference.flag("optional")) {
      throw new Unstartable("couldn't find key " + key + " in " + type.kind() + " " + Metadata.namespace(pod) + "/"
          + reference.text(reference.has("secretName") ? "secretName" : "name"));
    }
    return value;
  }

  /** What the {@code fieldRef} or {@code resourceFieldRef} in {@code selector} gives. */
  String downward(JsonObject selector, JsonObject container) {
    return selector.has("fieldRef")
        ? field(selector.object("fieldRef").text("fieldPath"))
        : resource(selector.object("resourceFieldRef"), container);
  }

  private String field(String path) {
    Matcher subscript = SUBSCRIPT.matcher(path);
    if (subscript.matches()) {
      return pod.object("metadata").object(subscript.group(1)).text(subscript.group(2));
    }
    if (path.equals("metadata.labels") || path.equals("metadata.annotations")) {
      JsonObject map = pod.object("metadata").object(path.substring("metadata.".length()));
      return map.names().stream().sorted().map(key -> key + "=" + Json.of(map.text(key)))
          .collect(Collectors.joining("\n"));
    }
    // A Pod has one address, so status.podIPs says what status.podIP does.
    return pod.at(path.replaceFirst("IPs$", "IP").split("\\.", -1)) instanceof Json.Text(String text) ? text : "";
  }

  /** A limit that is not set is all that the Node has. */
  private String resource(JsonObject reference, JsonObject own) {
    JsonObject container = container(pod, reference.text("containerName")).orElse(own);
    String[] path = reference.text("resource").split("\\.", 2);
    Json amount = container.object("resources").at(path);
    if (amount == null && path[0].equals("limits")) {
      amount = server.object(NODE, new ObjectKey("", pod.object("spec").text("nodeName")))
          .map(node -> node.at("status", "allocatable", path[1])).orElse(null);
    }
    BigDecimal divisor = quantity(reference.get("divisor"));
    return quantity(amount).divide(divisor.signum() == 0 ? BigDecimal.ONE : divisor, 0, RoundingMode.CEILING)
        .toPlainString();
  }

  private static BigDecimal quantity(@Nullable Json amount) {
    return amount == null
        ? BigDecimal.ZERO
        : Quantities.parse(amount instanceof Json.Text(String text) ? text : amount.toString());
  }

  /** One of the containers of a Pod, or of a template. */
  static Optional<JsonObject> container(JsonObject pod, String name) {
    return pod.object("spec").array("containers").objects().stream().filter(it -> it.text("name").equals(name))
        .findFirst();
  }

  /** A port that is given as a number, or by the name that the container has for it. */
  static OptionalInt port(@Nullable Json port, JsonObject container) {
    return switch (port) {
      case Json.Int(long number) -> OptionalInt.of((int) number);
      case Json.Text(String name) -> container.array("ports").objects().stream()
          .filter(it -> it.text("name").equals(name)).mapToInt(it -> (int) it.integer("containerPort", 0)).findFirst();
      case null, default -> OptionalInt.empty();
    };
  }

  static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
