package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.webhook.CallFailed;
import dev.kubesim.apiserver.internal.webhook.ConversionReviews;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Converts custom resources by hook or by webhook. A request asks the webhook itself. Whoever cannot wait reads from a
 * cache, which the server fills after each write, as the real one fills a watch cache for each version.
 */
final class Conversions {
  private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
  private static final Duration LONGEST_RETRY = Duration.ofSeconds(8);

  private final ServerState cluster;
  private final Map<ResourceType, Cache> caches = new LinkedHashMap<>();

  private long staleReads;

  private record Asked(JsonObject object, ResourceType wanted) {}

  private record Converted(JsonObject source, JsonObject result) {}

  Conversions(ServerState cluster) {
    this.cluster = cluster;
    cluster.store().onRevision(this::note);
  }

  private static String definitionName(ResourceType type) {
    return type.plural() + "." + type.group();
  }

  /** The type's CRD, if it names a webhook that no hook stands in for. */
  private @Nullable JsonObject withWebhook(ResourceType type) {
    String name = definitionName(type);
    JsonObject definition = cluster.store().get(BuiltinResources.DEFINITIONS.type(), new ObjectKey("", name));
    return definition != null && cluster.hooks().converting(name) == null
        && definition.object("spec").object("conversion").text("strategy").equals("Webhook") ? definition : null;
  }

  boolean callsWebhook(ResourceType type) {
    return cluster.hooks().hasClient() && withWebhook(type) != null;
  }

  /** Empty if neither a hook nor a webhook converts the type. With no inquiry, the answer comes from the cache. */
  Optional<JsonObject> convert(JsonObject object, ResourceType wanted, @Nullable Inquiry inquiry) {
    String name = definitionName(wanted);
    BiFunction<JsonObject, String, JsonObject> hook = cluster.hooks().converting(name);
    if (hook != null) {
      try {
        return Optional.of(
            ConversionReviews.withMetadataOf(object,
                Webhooks.run(name, () -> hook.apply(object, wanted.apiVersion()))));
      } catch (CallFailed failed) {
        throw Webhooks.failedCalling(name, failed);
      }
    }
    if (withWebhook(wanted) == null) {
      return Optional.empty();
    }
    if (!cluster.hooks().hasClient()) {
      throw ApiFailure.notModelled("calls to the conversion webhook of " + name + ": add a conversion hook");
    }
    if (inquiry == null) {
      return Optional.of(cache(wanted).latest(object));
    }
    require(List.of(object), wanted, inquiry);
    return Optional.of(Objects.requireNonNull(inquiry.reply(new Asked(object, wanted))).get());
  }

  /** Asks in one review for all of these that the inquiry has no conversion of. */
  void require(Collection<JsonObject> objects, ResourceType wanted, Inquiry inquiry) {
    JsonObject definition = cluster.hooks().hasClient() ? withWebhook(wanted) : null;
    if (definition == null) {
      return;
    }
    List<JsonObject> missing = objects.stream().filter(object -> !object.text("apiVersion").equals(wanted.apiVersion())
        && inquiry.reply(new Asked(object, wanted)) == null).distinct().toList();
    if (missing.isEmpty()) {
      return;
    }
    WebhookCall call =
        ConversionReviews.call(WebhookCall.Purpose.CONVERSION, definition, cluster.newReviewUid(), missing, wanted);
    throw new Inquiry.Unanswered(List.of(new Inquiry.Question(call, reply -> {
      try {
        Iterator<JsonObject> converted = ConversionReviews.converted(call, reply).iterator();
        for (JsonObject object : missing) {
          JsonObject result = converted.next();
          inquiry.keep(new Asked(object, wanted), () -> result);
        }
      } catch (ApiFailure failure) {
        missing.forEach(object -> inquiry.keep(new Asked(object, wanted), () -> {
          throw failure;
        }));
      }
    })));
  }

  /** Whether the cache holds the latest state of every object in this version. */
  private boolean isCurrent(ResourceType type) {
    return !callsWebhook(type) || cache(type).missing().isEmpty();
  }

  /** Whether the reading meets an object of which the cache lacks the latest state. It is run only if it could. */
  boolean isBehindFor(Runnable reading) {
    if (caches.keySet().stream().allMatch(this::isCurrent)) {
      return false;
    }
    long before = staleReads;
    reading.run();
    return staleReads != before;
  }

  private Cache cache(ResourceType type) {
    return caches.computeIfAbsent(type, Cache::new);
  }

  private void note(Revision revision) {
    if (!cluster.hooks().hasClient()) {
      return;
    }
    boolean redefined = revision.type().equals(BuiltinResources.DEFINITIONS.type());
    String name = redefined ? Metadata.name(revision.object()) : definitionName(revision.type());
    for (Resource version : cluster.registry().definedBy(name)) {
      if (version.isServed() && callsWebhook(version.type())) {
        cache(version.type()).fillAfter(Duration.ZERO);
      }
    }
  }

  /** The objects of one resource in one version. */
  private final class Cache {
    private final ResourceType type;
    private final Map<String, Converted> byUid = new HashMap<>();
    private Duration retry = FIRST_RETRY;
    private boolean filling;

    Cache(ResourceType type) {
      this.type = type;
    }

    /** The metadata is always current, but for what the webhook changes. The rest may be old, or missing. */
    JsonObject latest(JsonObject stored) {
      Converted known = byUid.get(Metadata.uid(stored));
      if (known != null && known.source().equals(stored)) {
        return known.result();
      }
      staleReads++;
      JsonObject content = known == null ? JsonObject.EMPTY.with("kind", type.kind()) : known.result();
      return content.with("metadata", stored.object("metadata"));
    }

    List<JsonObject> missing() {
      List<JsonObject> missing = new ArrayList<>();
      for (JsonObject stored : cluster.store().objects(type).values()) {
        Converted known = byUid.get(Metadata.uid(stored));
        if (!stored.text("apiVersion").equals(type.apiVersion()) && (known == null || !known.source().equals(stored))) {
          missing.add(stored);
        }
      }
      return missing;
    }

    void fillAfter(Duration delay) {
      if (!filling) {
        filling = true;
        cluster.scheduler().schedule(delay, this::fill);
      }
    }

    private void fill() {
      JsonObject definition = withWebhook(type);
      List<JsonObject> missing = missing();
      if (definition == null || missing.isEmpty()) {
        filling = false;
        return;
      }
      WebhookCall call =
          ConversionReviews.call(WebhookCall.Purpose.CACHING, definition, cluster.newReviewUid(), missing, type);
      cluster.hooks().client().call(call, reply -> {
        filling = false;
        if (!(reply instanceof WebhookReply.Unserved)) {
          fillAfter(keep(missing, call, reply) ? Duration.ZERO : backOff());
        }
      });
    }

    private boolean keep(List<JsonObject> sent, WebhookCall call, WebhookReply reply) {
      try {
        Iterator<JsonObject> converted = ConversionReviews.converted(call, reply).iterator();
        sent.forEach(source -> byUid.put(Metadata.uid(source), new Converted(source, converted.next())));
        retry = FIRST_RETRY;
        return true;
      } catch (ApiFailure failure) {
        return false;
      }
    }

    private Duration backOff() {
      Duration delay = retry;
      retry = Collections.min(List.of(retry.multipliedBy(2), LONGEST_RETRY));
      return delay;
    }
  }
}
