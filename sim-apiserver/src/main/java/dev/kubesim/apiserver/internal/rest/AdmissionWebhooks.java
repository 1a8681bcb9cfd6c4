package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.admission.AdmissionRequest;
import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookCall.Purpose;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.internal.access.Authorizer;
import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.webhook.AdmissionReviews;
import dev.kubesim.apiserver.internal.webhook.Attributes;
import dev.kubesim.apiserver.internal.webhook.CallFailed;
import dev.kubesim.apiserver.internal.webhook.MatchConditions;
import dev.kubesim.apiserver.internal.webhook.WriteMatcher;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Shows a write to the admission webhooks that want it, and to the hooks, as the real server's two dispatchers do. */
final class AdmissionWebhooks {
  private static final String GROUP = "admissionregistration.k8s.io";

  private final ServerState cluster;
  private final Authorizer authorizer;
  private final WriteMatcher matcher;

  /** For a hook that stands in for no webhook, {@code configuration} is empty and {@code spec} has only a name. */
  private record Webhook(Purpose purpose, JsonObject configuration, JsonObject spec,
      @Nullable Function<AdmissionRequest, JsonObject> hook) {
    String name() {
      return spec.text("name");
    }

    boolean isOptional() {
      return spec.text("failurePolicy").equals("Ignore");
    }
  }

  /** A webhook that wants a write, and the write in the version that it wants. */
  private record Invocation(Webhook webhook, ResourceType version, Attributes write) {}

  private record Asked(Purpose purpose, String configuration, String webhook, boolean again, JsonObject request) {}

  AdmissionWebhooks(ServerState cluster, Authorizer authorizer) {
    this.cluster = cluster;
    this.authorizer = authorizer;
    this.matcher = new WriteMatcher(cluster.store(), cluster.registry());
  }

  /** Whether any write at all could be shown to anything. */
  boolean exist() {
    return exist(Purpose.MUTATION) || exist(Purpose.VALIDATION);
  }

  /** Whether the rules of any webhook pass a test. A hook may have none, and then sees every write. */
  boolean anyHasRules(Predicate<JsonArray> test) {
    for (Purpose purpose : List.of(Purpose.MUTATION, Purpose.VALIDATION)) {
      if (!cluster.hooks().admitting(purpose).isEmpty()) {
        return true;
      }
      for (JsonObject configuration : configurations(purpose)) {
        if (configuration.array("webhooks").objects().stream().anyMatch(spec -> test.test(spec.array("rules")))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean exist(Purpose purpose) {
    return !cluster.hooks().admitting(purpose).isEmpty() || !configurations(purpose).isEmpty();
  }

  private Collection<JsonObject> configurations(Purpose purpose) {
    return cluster.store().objects(GROUP,
        purpose == Purpose.MUTATION ? "mutatingwebhookconfigurations" : "validatingwebhookconfigurations").values();
  }

  /** Hooks in the order that they were added, and then the other webhooks by the names of their configurations. */
  private List<Webhook> all(Purpose purpose, Attributes write) {
    if (WriteMatcher.isExempt(write.type())) {
      return List.of();
    }
    Map<String, Function<AdmissionRequest, JsonObject>> hooks = cluster.hooks().admitting(purpose);
    List<Webhook> stored = new ArrayList<>();
    for (JsonObject configuration : configurations(purpose)) {
      for (JsonObject spec : configuration.array("webhooks").objects()) {
        stored.add(new Webhook(purpose, configuration, spec, hooks.get(spec.text("name"))));
      }
    }
    List<Webhook> all = new ArrayList<>();
    hooks.forEach((name, hook) -> {
      List<Webhook> replaced = stored.stream().filter(webhook -> webhook.name().equals(name)).toList();
      all.addAll(replaced.isEmpty()
          ? List.of(new Webhook(purpose, JsonObject.EMPTY, JsonObject.EMPTY.with("name", name), hook))
          : replaced);
    });
    stored.stream().filter(webhook -> webhook.hook() == null).forEach(all::add);
    return all;
  }

  /**
   * Calls the mutating webhooks one after another. If any changes the object, the server's own plugins run again, and
   * then each webhook that asks for it and has not seen the latest change.
   */
  Attributes mutate(Attributes given, Codec codec, UnaryOperator<JsonObject> plugins, List<String> warnings) {
    List<Webhook> webhooks = all(Purpose.MUTATION, given);
    Set<Webhook> upToDate = new HashSet<>();
    Set<Webhook> behind = new HashSet<>();
    Attributes write = given;
    for (boolean again : List.of(false, true)) {
      boolean changed = false;
      for (Webhook webhook : webhooks) {
        Invocation invocation = again && !behind.contains(webhook) ? null : invocation(webhook, write);
        if (invocation == null) {
          continue;
        }
        JsonObject object = mutated(invocation, again, write, codec, warnings);
        if (!Objects.equals(object, write.object())) {
          write = write.withObjects(object, write.old());
          changed = true;
          behind.addAll(upToDate);
        }
        if (webhook.spec().text("reinvocationPolicy").equals("IfNeeded")) {
          upToDate.add(webhook);
        }
      }
      if (again || !changed) {
        break;
      }
      JsonObject readmitted = plugins.apply(write.subject());
      if (!readmitted.equals(write.object())) {
        write = write.withObjects(readmitted, write.old());
        behind.addAll(upToDate);
      }
    }
    return write;
  }

  private @Nullable JsonObject mutated(Invocation invocation, boolean again, Attributes write, Codec codec,
      List<String> warnings) {
    JsonObject shown = invocation.write().object();
    JsonObject result = outcome(invocation, again, warnings);
    if (shown == null || result == null || result.equals(shown)) {
      return write.object();
    }
    try {
      if (!Metadata.namespace(result).equals(Metadata.namespace(shown))) {
        throw new DecodeException("its namespace has changed");
      }
      if (write.isView() || invocation.version().equals(write.type())) {
        return codec.decode(result, shown, new Trail());
      }
      return cluster.convert(
          cluster.registry().require(invocation.version()).codec().decode(result, shown, new Trail()),
          cluster.registry().require(write.type()));
    } catch (DecodeException e) {
      throw ApiFailure.internal(
          "webhook " + Json.of(invocation.webhook().name()) + " gave a bad object: " + e.getMessage());
    }
  }

  /** Calls the validating webhooks all at once. */
  void validate(Attributes write, List<String> warnings) {
    List<Inquiry.Question> open = new ArrayList<>();
    for (Webhook webhook : all(Purpose.VALIDATION, write)) {
      Invocation invocation = invocation(webhook, write);
      try {
        if (invocation != null) {
          outcome(invocation, false, warnings);
        }
      } catch (Inquiry.Unanswered unanswered) {
        open.addAll(unanswered.questions());
      }
    }
    if (!open.isEmpty()) {
      throw new Inquiry.Unanswered(open);
    }
  }

  /** Null if the webhook does not want the write. */
  private @Nullable Invocation invocation(Webhook webhook, Attributes write) {
    if (webhook.hook() != null && webhook.purpose() == Purpose.MUTATION && write.object() == null) {
      return null;
    }
    if (webhook.configuration().isEmpty()) {
      return write.isView() ? null : new Invocation(webhook, write.type(), write);
    }
    JsonObject spec = webhook.spec();
    ResourceType version = matcher.covered(spec.array("rules"), spec.text("matchPolicy"), write).orElse(null);
    if (version == null || !matcher.selects(spec, write) || write.isBehindView()) {
      return null;
    }
    Attributes shown = cluster.convert(write, version);
    try {
      return MatchConditions.hold(spec, () -> shown.variables(version, authorizer))
          ? new Invocation(webhook, version, shown)
          : null;
    } catch (IllegalArgumentException e) {
      if (webhook.isOptional()) {
        return null;
      }
      throw ApiFailure.forbidden(write.type().group(), write.type().plural(), write.key().name(),
          String.valueOf(e.getMessage()));
    }
  }

  /** The object as the webhook leaves it, or its refusal. */
  private @Nullable JsonObject outcome(Invocation invocation, boolean again, List<String> warnings) {
    Webhook webhook = invocation.webhook();
    Attributes write = invocation.write();
    Function<AdmissionRequest, JsonObject> hook = webhook.hook();
    Asked asked = new Asked(webhook.purpose(), Metadata.name(webhook.configuration()), webhook.name(), again,
        write.toRequest(invocation.version()));
    try {
      if (hook != null) {
        return cluster.once(asked,
            () -> Webhooks.run(webhook.name(), () -> hook.apply(write.forHook(invocation.version()))));
      }
      JsonObject response = response(webhook, asked, write.describe());
      warnings.addAll(response.array("warnings").texts());
      if (!response.flag("allowed")) {
        throw AdmissionReviews.denial(webhook.name(), response.object("status"));
      }
      return webhook.purpose() == Purpose.MUTATION
          ? AdmissionReviews.patched(webhook.name(), response, write.object())
          : write.object();
    } catch (CallFailed failed) {
      if (!webhook.isOptional()) {
        throw Webhooks.failedCalling(webhook.name(), failed);
      }
      return write.object();
    }
  }

  private JsonObject response(Webhook webhook, Asked asked, String about) {
    if (!cluster.hooks().hasClient()) {
      return unserved(webhook, "add a hook of that name");
    }
    Inquiry inquiry = cluster.inquiry();
    Supplier<JsonObject> kept = inquiry.reply(asked);
    if (kept != null) {
      return kept.get();
    }
    JsonObject spec = webhook.spec();
    WebhookCall call = new WebhookCall(webhook.purpose(), webhook.name(), webhook.configuration(),
        spec.object("clientConfig"), Duration.ofSeconds(spec.integer("timeoutSeconds", 10)),
        AdmissionReviews.review(spec, cluster.newReviewUid(), asked.request()), about, webhook.isOptional());
    throw new Inquiry.Unanswered(List.of(new Inquiry.Question(call,
        reply -> inquiry.keep(asked, () -> reply instanceof WebhookReply.Unserved unserved
            ? unserved(webhook, unserved.reason())
            : AdmissionReviews.response(call, reply)))));
  }

  /** A real cluster might have had an answer, so even a webhook that may be ignored is not skipped in silence. */
  private static JsonObject unserved(Webhook webhook, String reason) {
    String what = "the webhook " + Json.of(webhook.name());
    if (!webhook.isOptional()) {
      throw ApiFailure.notModelled("calls to " + what + ": " + reason);
    }
    return JsonObject.EMPTY.with("allowed", true).with("warnings",
        JsonArray.ofTexts(List.of("kubesim skipped " + what + ", whose failurePolicy is Ignore: " + reason)));
  }
}
