package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.internal.kinds.BuiltinCodec;
import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Issues tokens for ServiceAccounts, and reviews them. They have the claims of real ones, and open no door. */
final class Tokens {
  private static final Codec REQUEST =
      new BuiltinCodec("authentication.k8s.io/v1", "TokenRequest", "io.k8s.api.authentication.v1.TokenRequest");
  private static final String ISSUER = "https://localhost";
  private static final JsonArray OWN_AUDIENCE = JsonArray.ofTexts(List.of(ISSUER));
  private static final long USUAL_SECONDS = 3600;
  private static final long FEWEST_SECONDS = 600;

  private final ServerState cluster;
  private final Map<String, JsonObject> issued = new HashMap<>();

  Tokens(ServerState cluster) {
    this.cluster = cluster;
  }

  Answer issue(Call call) {
    JsonObject request = Bodies.decode(call, REQUEST);
    JsonObject account = cluster.require(call.resource(), call.key());
    JsonObject spec = request.object("spec");
    long seconds = spec.integer("expirationSeconds", USUAL_SECONDS);
    ValidatedField life = ValidatedField.root(request, null).at("spec").at("expirationSeconds");
    if (seconds < FEWEST_SECONDS || seconds > 1L << 32) {
      life.invalid("may not specify a duration less than 10 minutes, or larger than 2^32 seconds");
    }
    life.refuseIfInvalid("authentication.k8s.io", "TokenRequest", "");
    JsonArray audiences = spec.array("audiences").isEmpty() ? OWN_AUDIENCE : spec.array("audiences");
    long now = cluster.scheduler().instant().getEpochSecond();
    JsonObject claims = JsonObject.EMPTY.with("aud", audiences).with("exp", now + seconds).with("iat", now)
        .with("iss", ISSUER).with("jti", cluster.newUid())
        .with("kubernetes.io", bound(call, spec.object("boundObjectRef")).with("namespace", call.key().namespace())
            .with("serviceaccount", reference(account)))
        .with("nbf", now).with("sub", User.serviceAccount(call.key().namespace(), call.key().name()).name());
    String token = Stream.of(JsonObject.EMPTY.with("alg", "RS256"), claims, JsonObject.EMPTY)
        .map(part -> Base64.getUrlEncoder().withoutPadding().encodeToString(part.toBytes()))
        .collect(Collectors.joining("."));
    issued.put(token, claims);
    return new Answer(201, request
        .with("metadata", JsonObject.EMPTY.with("name", call.key().name()).with("namespace", call.key().namespace())
            .with("creationTimestamp", cluster.now()))
        .with("spec", spec.with("audiences", audiences).with("expirationSeconds", seconds))
        .with("status", JsonObject.EMPTY.with("token", token).with("expirationTimestamp",
            Times.seconds(Instant.ofEpochSecond(now + seconds)))));
  }

  /** The claim that ties a token to the life of an object. */
  private JsonObject bound(Call call, JsonObject reference) {
    if (reference.isEmpty()) {
      return JsonObject.EMPTY;
    }
    String kind = reference.text("kind");
    if (!List.of("Pod", "Secret", "Node").contains(kind)) {
      throw ApiFailure.badRequest("cannot bind token to object of type " + kind);
    }
    Resource resource = cluster.registry().findKind("v1", kind).orElseThrow();
    JsonObject object = cluster.require(resource,
        new ObjectKey(resource.type().namespaced() ? call.key().namespace() : "", reference.text("name")));
    if (reference.has("uid")) {
      Deletes.checkPreconditions(resource.type(), object, JsonObject.EMPTY.with("uid", reference.text("uid")));
    }
    return JsonObject.EMPTY.with(kind.toLowerCase(Locale.ROOT), reference(object));
  }

  private static JsonObject reference(JsonObject object) {
    return JsonObject.EMPTY.with("name", Metadata.name(object)).with("uid", Metadata.uid(object));
  }

  Answer review(Call call) {
    JsonObject review = Bodies.decode(call, call.resource().codec());
    JsonObject spec = review.object("spec");
    if (!spec.has("token")) {
      throw ApiFailure.badRequest("token is required for TokenReview in authentication");
    }
    JsonObject claims = issued.getOrDefault(spec.text("token"), JsonObject.EMPTY);
    JsonObject about = claims.object("kubernetes.io");
    List<String> audiences = (spec.has("audiences") ? spec.array("audiences") : OWN_AUDIENCE).texts().stream()
        .filter(claims.array("aud").texts()::contains).toList();
    if (audiences.isEmpty() || claims.integer("exp", 0) < cluster.scheduler().instant().getEpochSecond()
        || !Stream.of("serviceaccount", "pod", "secret", "node").allMatch(kind -> lives(about, kind))) {
      return new Answer(201,
          review.with("status", JsonObject.EMPTY.with("user", JsonObject.EMPTY).with("error", "invalid bearer token")));
    }
    JsonObject account = about.object("serviceaccount");
    User user = User.serviceAccount(about.text("namespace"), account.text("name"));
    return new Answer(201, review.with("status", JsonObject.EMPTY.with("authenticated", true)
        .with("user", JsonObject.EMPTY.with("username", user.name()).with("uid", account.text("uid")).with("groups",
            JsonArray.ofTexts(user.groups())))
        .with("audiences", JsonArray.ofTexts(audiences))));
  }

  private boolean lives(JsonObject about, String kind) {
    JsonObject object = cluster.store().objects("", kind + "s")
        .get(new ObjectKey(kind.equals("node") ? "" : about.text("namespace"), about.object(kind).text("name")));
    return !about.has(kind) || (object != null && reference(object).equals(about.object(kind)));
  }
}
