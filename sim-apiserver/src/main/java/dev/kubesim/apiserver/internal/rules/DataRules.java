package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.MalformedJsonException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Checks the small kinds that only hold data. */
public final class DataRules {
  private static final int MOST_DATA_BYTES = 1024 * 1024;
  private static final Map<String, List<String>> SECRET_KEYS = Map.of("kubernetes.io/tls",
      List.of("tls.crt", "tls.key"),
      "kubernetes.io/dockercfg", List.of(".dockercfg"), "kubernetes.io/dockerconfigjson", List.of(".dockerconfigjson"),
      "kubernetes.io/ssh-auth", List.of("ssh-privatekey"));

  private DataRules() {}

  public static void configMap(ValidatedField map) {
    ValidatedField data = map.at("data");
    if (keys(data, false) + keys(map.at("binaryData"), true) > MOST_DATA_BYTES) {
      map.key("").tooLong(MOST_DATA_BYTES);
    }
    data.object().names().stream().filter(map.at("binaryData")::has)
        .forEach(key -> data.key(key).holding(key).invalid("duplicate of key present in binaryData"));
    frozen(map);
  }

  public static void secret(ValidatedField secret) {
    ValidatedField data = secret.at("data");
    if (keys(data, true) > MOST_DATA_BYTES) {
      data.tooLong(MOST_DATA_BYTES);
    }
    String type = secret.at("type").text();
    SECRET_KEYS.getOrDefault(type, List.of()).stream().filter(key -> !data.has(key))
        .forEach(key -> data.key(key).required(""));
    if (type.equals("kubernetes.io/basic-auth") && !data.has("username") && !data.has("password")) {
      List.of("username", "password").forEach(key -> data.key(key).required(""));
    } else if (type.equals("kubernetes.io/service-account-token")) {
      secret.at("metadata").at("annotations").key("kubernetes.io/service-account.name").require();
    }
    for (String key : List.of(".dockercfg", ".dockerconfigjson")) {
      try {
        if (type.endsWith(key.substring(1)) && data.has(key)) {
          Json.parseObject(new String(Base64.getDecoder().decode(data.at(key).text()), StandardCharsets.UTF_8));
        }
      } catch (MalformedJsonException e) {
        data.key(key).holding("<secret contents redacted>").invalid("must be JSON");
      }
    }
    secret.at("type").immutable();
    frozen(secret);
  }

  /** Checks the keys, and gives the size of the values. */
  private static long keys(ValidatedField data, boolean base64) {
    long size = 0;
    for (String key : data.object().names()) {
      data.key(key).holding(key).check(NameRules::dataKey);
      String value = data.object().text(key);
      size += (base64 ? Base64.getDecoder().decode(value) : value.getBytes(StandardCharsets.UTF_8)).length;
    }
    return size;
  }

  private static void frozen(ValidatedField object) {
    if (object.oldObject().flag("immutable")) {
      Stream.of("immutable", "data", "binaryData").map(object::at).filter(ValidatedField::isChanged)
          .forEach(field -> field.forbidden("field is immutable when `immutable` is set"));
    }
  }

  public static void lease(ValidatedField lease) {
    ValidatedField duration = lease.at("spec").at("leaseDurationSeconds");
    if (duration.isPresent() && duration.integer() <= 0) {
      duration.invalid("must be greater than 0");
    }
    lease.at("spec").at("leaseTransitions").nonNegative();
  }

  public static void namespace(ValidatedField namespace) {
    ValidatedField finalizers = namespace.at("spec").at("finalizers");
    finalizers.items().forEach(item -> finalizers.holding(item.text()).check(NameRules::qualifiedName));
    MetadataRules.unqualifiedFinalizers(finalizers).forEach(item -> finalizers.holding(item.text())
        .invalid("name is neither a standard finalizer name nor is it fully qualified"));
  }

  public static void revision(ValidatedField revision) {
    revision.at("revision").nonNegative();
    if (!revision.isUpdate() && !revision.has("data")) {
      revision.at("data").required("data is mandatory");
    }
    revision.at("data").immutable();
  }

  public static void priorityClass(ValidatedField priority) {
    priority.at("value").fixed();
    boolean system = priority.at("metadata").at("name").text().startsWith("system-");
    if (system && !priority.isUpdate()) {
      priority.at("metadata").at("name").forbidden("priority class names with 'system-' prefix are reserved");
    } else if (!system && priority.at("value").integer() > 1_000_000_000) {
      priority.at("value").forbidden("maximum allowed value of a user defined priority is 1000000000");
    }
    priority.at("preemptionPolicy").requireOneOf("PreemptLowerPriority", "Never");
    priority.at("preemptionPolicy").immutable();
  }
}
