package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.access.Access;
import dev.kubesim.apiserver.internal.access.Authorizer;
import dev.kubesim.apiserver.internal.access.Escalation;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.policy.LimitRanges;
import dev.kubesim.apiserver.internal.policy.PodAccounts;
import dev.kubesim.apiserver.internal.policy.PodSecurity;
import dev.kubesim.apiserver.internal.policy.Quotas;
import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.Cause;
import dev.kubesim.apiserver.internal.store.ObjectStore;
import dev.kubesim.apiserver.internal.webhook.Attributes;
import dev.kubesim.apiserver.internal.webhook.WriteMatcher;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Whatever may change or refuse a write on grounds outside the object. */
final class AdmissionChain implements Admission {
  private static final List<String> IMMORTAL_NAMESPACES = List.of("default", "kube-public", "kube-system");

  private final ServerState cluster;
  private final Authorizer authorizer;
  private final AdmissionWebhooks webhooks;
  private final AdmissionPolicies policies;

  AdmissionChain(ServerState cluster, Authorizer authorizer) {
    this.cluster = cluster;
    this.authorizer = authorizer;
    this.webhooks = new AdmissionWebhooks(cluster, authorizer);
    this.policies = new AdmissionPolicies(cluster, authorizer);
  }

  /** Whether a write of this type may have to stop for a webhook. */
  boolean mayStop(ResourceType type) {
    return (cluster.hooks().hasClient() && webhooks.exist()) || cluster.conversions().callsWebhook(type);
  }

  @Override
  public void authorizeCreate(Call call) {
    authorizer.require(call.user(), Access.of(call.target()).withVerb("create"));
  }

  @Override
  public JsonObject mutate(Call call, JsonObject object, @Nullable JsonObject old, WriteContext surroundings) {
    if (old == null) {
      checkHome(call, Metadata.name(object));
    }
    JsonObject admitted = plugins(call, object, old, surroundings);
    if (!webhooks.exist()) {
      return admitted;
    }
    return webhooks.mutate(call.admission(admitted, old), call.resource().codec(),
        changed -> plugins(call, changed, old, surroundings), call.warnings()).subject();
  }

  /** What the real server's own mutating plugins do. */
  private JsonObject plugins(Call call, JsonObject object, @Nullable JsonObject old, WriteContext surroundings) {
    JsonObject admitted =
        call.target().subresource().isEmpty() ? call.resource().strategy().admit(object, old, surroundings) : object;
    if (old == null && isCore(call, "pods")) {
      admitted = LimitRanges.withDefaults(admitted, neighbours(call, "", "limitranges"));
      admitted = cluster.admitsAccounts() ? PodAccounts.admit(admitted, surroundings) : admitted;
    }
    return admitted.equals(object) ? object : call.resource().codec().decode(admitted, object, new Trail());
  }

  /** Admits a subresource's own kind of object, such as a {@code Scale}, and gives it as the webhooks leave it. */
  JsonObject admitView(Call call, Codec codec, JsonObject view, @Nullable JsonObject old) {
    Attributes write = webhooks.mutate(call.admission(view, old), codec, UnaryOperator.identity(), call.warnings());
    judge(call, write);
    return write.subject();
  }

  void admitDelete(Call call, JsonObject live, DeleteOptions options) {
    if (call.type().equals(BuiltinResources.NAMESPACES.type()) && IMMORTAL_NAMESPACES.contains(Metadata.name(live))) {
      throw ApiFailure.forbidden("", "namespaces", Metadata.name(live), "this namespace may not be deleted");
    }
    if (call.type().plural().equals("priorityclasses") && !call.resource().isCustom()
        && Metadata.name(live).startsWith("system-")) {
      throw ApiFailure.forbidden(call.type().group(), call.type().plural(), Metadata.name(live),
          "this is a system priority class and cannot be deleted");
    }
    if (isJudged()) {
      judge(call, webhooks.mutate(call.admission(live, options), call.resource().codec(), UnaryOperator.identity(),
          call.warnings()));
    }
  }

  void admitConnection(Call call) {
    judge(call, call.connection());
  }

  /** Whether there is a webhook or a policy, for any write. */
  boolean isJudged() {
    return webhooks.exist() || policies.exist();
  }

  /**
   * Whether any object of a resource that no plugin or quota knows may be written to a namespace now, unseen.
   *
   * @param groups all that serve the resource
   */
  boolean admitsUnseen(List<String> groups, String plural, String namespace) {
    JsonObject home = cluster.store().get(BuiltinResources.NAMESPACES.type(), new ObjectKey("", namespace));
    if (home == null || Metadata.isBeingDeleted(home)) {
      return false;
    }
    Predicate<JsonArray> coverIt = rules -> WriteMatcher.mayCover(rules, groups, plural);
    return !webhooks.anyHasRules(coverIt) && !policies.anyHasRules(coverIt);
  }

  private void judge(Call call, Attributes write) {
    policies.validate(write, call.warnings());
    webhooks.validate(write, call.warnings());
  }

  /** A new object needs a namespace and a definition that are there to stay. */
  private void checkHome(Call call, String name) {
    ResourceType type = call.type();
    String namespace = call.target().namespace();
    if (type.namespaced()) {
      JsonObject home = cluster.require(BuiltinResources.NAMESPACES, new ObjectKey("", namespace));
      if (Metadata.isBeingDeleted(home)) {
        throw ApiFailure.forbidden(type.group(), type.plural(), name,
            "unable to create new content in namespace " + namespace + " because it is being terminated")
            .because(List.of(new Cause("NamespaceTerminating", "namespace " + namespace + " is being terminated",
                "metadata.namespace")));
      }
    }
    if (call.resource().isCustom() && Metadata.isBeingDeleted(
        cluster.require(BuiltinResources.DEFINITIONS, new ObjectKey("", type.plural() + "." + type.group())))) {
      throw ApiFailure.forbidden(type.group(), type.plural(), "",
          "create not allowed while custom resource definition is terminating");
    }
  }

  @Override
  public void validate(Call call, JsonObject object, @Nullable JsonObject old) {
    Escalation.prevent(authorizer, call.user(), call.type(), object, old);
    String subresource = call.target().subresource();
    boolean costs = call.type().namespaced() && (subresource.isEmpty() || subresource.equals("resize"));
    // A Pod's resources change only through its subresource.
    if (costs
        && (isCore(call, "persistentvolumeclaims") || (isCore(call, "pods") && (old == null || !subresource.isEmpty())))
        && !Metadata.isBeingDeleted(object)) {
      refuse(call, object, LimitRanges.objection(object, neighbours(call, "", "limitranges")));
    }
    checkPodSecurity(call, object, old);
    if (isJudged()) {
      judge(call, call.admission(object, old));
    }
    if (costs) {
      ResourceType type = call.type();
      for (JsonObject quota : neighbours(call, "", "resourcequotas")) {
        refuse(call, object, Quotas.objection(quota, ApiFailure.qualified(type.plural(), type.group()), object, old,
            neighbours(call, type.group(), type.plural())));
      }
    }
  }

  private void checkPodSecurity(Call call, JsonObject object, @Nullable JsonObject old) {
    String subresource = call.target().subresource();
    if (call.resource().isCustom() || !(subresource.isEmpty() || subresource.equals("ephemeralcontainers"))) {
      return;
    }
    JsonObject home =
        cluster.store().get(BuiltinResources.NAMESPACES.type(), new ObjectKey("", call.key().namespace()));
    if (isCore(call, "namespaces")) {
      PodSecurity.checkLabels(object, old);
    } else if (home != null && isCore(call, "pods")) {
      refuse(call, object, PodSecurity.objection(home, object, old, call.warnings()));
    } else if (home != null) {
      PodSecurity.warnOfTemplate(home, object, call.warnings());
    }
  }

  private static boolean isCore(Call call, String plural) {
    return call.type().plural().equals(plural) && call.type().group().isEmpty();
  }

  private Collection<JsonObject> neighbours(Call call, String group, String plural) {
    NavigableMap<ObjectKey, JsonObject> all = cluster.store().objects(group, plural);
    return all.isEmpty() ? List.of() : ObjectStore.within(all, call.target().namespace()).values();
  }

  private static void refuse(Call call, JsonObject object, Optional<String> objection) {
    if (objection.isPresent()) {
      throw ApiFailure.forbidden(call.type().group(), call.type().plural(), Metadata.name(object), objection.get());
    }
  }
}
