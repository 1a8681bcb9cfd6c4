package dev.kubesim.apiserver.internal.policy;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ResourceQuota admission plugin. As in Kubernetes, a quota bites once its controller has filled in its status. */
public final class Quotas {
  /** A quota on one of these makes every container state it. */
  private static final List<String> COMPULSORY =
      List.of("cpu", "limits.cpu", "limits.memory", "memory", "requests.cpu", "requests.memory");

  private static final Pattern STANDARD = Pattern.compile("(requests\\.|limits\\.)?(cpu|memory|ephemeral-storage)"
      + "|(requests\\.)?hugepages-.+|requests\\.storage|services(\\.nodeports|\\.loadbalancers)?"
      + "|pods|configmaps|secrets|persistentvolumeclaims|replicationcontrollers|resourcequotas");

  private Quotas() {}

  public static void validate(ValidatedField quota) {
    quota.at("spec").at("hard").object().fields().forEach((name, amount) -> {
      ValidatedField entry = quota.at("spec").at("hard").key(name);
      entry.holding(name).check(NameRules::qualifiedName);
      if (!name.contains("/") && !STANDARD.matcher(name).matches()) {
        entry.holding(name).invalid("must be a standard resource for quota");
      }
      if (Quantity.amount(amount).signum() < 0) {
        entry.invalid("must be greater than or equal to 0");
      }
      if (!name.matches(".*(cpu|memory|storage|hugepages-.*)")
          && Quantity.amount(amount).stripTrailingZeros().scale() > 0) {
        entry.invalid("must be an integer");
      }
    });
    ValidatedField scopes = quota.at("spec").at("scopes");
    List<String> named = quota.at("spec").object().array("scopes").texts();
    if (named.stream().anyMatch(scope -> named.contains("Not" + scope))) {
      scopes.invalid("conflicting scopes");
    }
    String scoped = named.contains("BestEffort") ? "pods" : "pods|((requests|limits)\\.)?(cpu|memory)";
    if (!named.isEmpty() && quota.at("spec").at("hard").object().names().stream()
        .anyMatch(name -> !name.contains("/") && STANDARD.matcher(name).matches() && !name.matches(scoped))) {
      scopes.invalid("unsupported scope applied to resource");
    }
    ValidatedField expressions = quota.at("spec").at("scopeSelector").at("matchExpressions");
    if (expressions.items().stream().anyMatch(it -> it.at("operator").text().endsWith("In") && !it.has("values"))) {
      expressions.at("values").required("must be at least one value when `operator` is 'In' or 'NotIn'");
    }
    for (JsonObject scope : Scopes.of(quota.object())) {
      String name = scope.text("scopeName");
      if (Scopes.UNMODELLED.contains(name)) {
        throw ApiFailure.notModelled("the quota scope " + name);
      }
      if (!Scopes.MODELLED.contains(name)) {
        quota.at("spec").at("scopes").holding(name).invalid("unsupported scope");
      }
    }
  }

  /**
   * Why the quota refuses a write.
   *
   * @param stored the objects of that resource in the Namespace, before the write
   */
  public static Optional<String> objection(JsonObject quota, String resource, JsonObject object,
      @Nullable JsonObject old, Collection<JsonObject> stored) {
    JsonObject hard = quota.object("status").object("hard");
    String unstated = old == null && resource.equals("pods") && Scopes.cover(quota, resource, object)
        ? unstated(object.object("spec"), hard)
        : "";
    if (!unstated.isEmpty()) {
      return Optional.of("failed quota: " + Metadata.name(quota) + ": must specify " + unstated);
    }
    JsonObject refund = old == null
        ? JsonObject.EMPTY
        : Charges.of(resource, old, quota, hard)
            .map((entry, amount) -> Json.of("-" + JsonPath.plain(amount).replace("+", "")));
    JsonObject asked = PodAmounts.plus(Charges.of(resource, object, quota, hard), refund)
        .map((entry, amount) -> Quantity.amount(amount).signum() > 0 ? amount : null);
    if (asked.isEmpty()) {
      return Optional.empty();
    }
    JsonObject used = stored.stream().map(it -> Charges.of(resource, it, quota, hard))
        .reduce(asked.map((entry, amount) -> Json.of("0")), PodAmounts::plus);
    JsonObject total = PodAmounts.plus(used, asked);
    List<String> exceeded = asked.names().stream().sorted()
        .filter(entry -> Quantity.amount(total.get(entry)).compareTo(Quantity.amount(hard.get(entry))) > 0).toList();
    return exceeded.isEmpty()
        ? Optional.empty()
        : Optional.of("exceeded quota: " + Metadata.name(quota) + ", requested: " + list(exceeded, asked) + ", used: "
            + list(exceeded, used) + ", limited: " + list(exceeded, hard));
  }

  private static String unstated(JsonObject spec, JsonObject hard) {
    StringJoiner all = new StringJoiner("; ");
    for (String entry : spec.has("resources") ? List.<String>of() : COMPULSORY) {
      String role = entry.startsWith("limits.") ? "limits" : "requests";
      String names = PodAmounts.containers(spec)
          .filter(it -> hard.has(entry) && it.at("resources", role, entry.substring(entry.indexOf('.') + 1)) == null)
          .map(it -> it.text("name")).sorted().collect(Collectors.joining(","));
      if (!names.isEmpty()) {
        all.add(entry + " for: " + names);
      }
    }
    return all.toString();
  }

  private static String list(List<String> entries, JsonObject amounts) {
    return entries.stream().map(entry -> entry + "=" + amounts.text(entry)).collect(Collectors.joining(","));
  }
}
