package dev.kubesim.apiserver.internal.access;

import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Optional;

/** Questions about access, which are posted as objects and answered in their status. */
public final class AccessReviews {
  private AccessReviews() {}

  public static boolean answers(String kind) {
    return kind.contains("Subject");
  }

  public static JsonObject answer(JsonObject review, String namespace, User asker, Authorizer authorizer) {
    JsonObject spec = review.object("spec");
    JsonObject status = switch (review.text("kind")) {
      case "SelfSubjectReview" -> JsonObject.EMPTY.with("userInfo",
          JsonObject.EMPTY.with("username", asker.name()).with("groups", JsonArray.ofTexts(asker.groups())));
      case "SelfSubjectRulesReview" -> rules(spec.text("namespace"), asker, authorizer);
      case "SelfSubjectAccessReview" -> access(review, namespace, asker, authorizer);
      default -> access(review, namespace, new User(spec.text("user"), spec.array("groups").texts()), authorizer);
    };
    return review.with("status", status);
  }

  private static JsonObject rules(String namespace, User user, Authorizer authorizer) {
    if (namespace.isEmpty()) {
      throw ApiFailure.badRequest("no namespace on request");
    }
    List<JsonObject> rules = authorizer.grants(user, namespace).stream().map(Authorizer.Grant::rule).toList();
    return JsonObject.EMPTY
        .with("resourceRules", JsonArray.copyOf(rules.stream().filter(rule -> rule.has("resources")).toList()))
        .with("nonResourceRules", JsonArray.copyOf(rules.stream().filter(rule -> rule.has("nonResourceURLs")).toList()))
        .with("incomplete", false);
  }

  private static JsonObject access(JsonObject review, String namespace, User user, Authorizer authorizer) {
    ValidatedField spec = ValidatedField.root(review, null).at("spec");
    if (spec.has("resourceAttributes") == spec.has("nonResourceAttributes")) {
      spec.at(spec.has("resourceAttributes") ? "nonResourceAttributes" : "resourceAttributes")
          .invalid("exactly one of nonResourceAttributes or resourceAttributes must be specified");
    }
    if (user.name().isEmpty() && user.groups().isEmpty()) {
      spec.at("user").holding("").invalid("at least one of user or group must be specified");
    }
    JsonObject on = spec.at("resourceAttributes").object();
    if (!namespace.isEmpty() && !on.text("namespace").equals(namespace)) {
      spec.at("resourceAttributes").at("namespace").invalid("must match metadata.namespace");
    }
    spec.refuseIfInvalid("authorization.k8s.io", review.text("kind"), "");
    JsonObject path = spec.at("nonResourceAttributes").object();
    Optional<String> reason = authorizer.reason(user, spec.has("resourceAttributes")
        ? new Access(on.text("verb"), on.text("group"), on.text("resource"), on.text("subresource"),
            on.text("namespace"), on.text("name"), "")
        : Access.ofPath(path.text("verb"), path.text("path")));
    return JsonObject.builder().put("allowed", Json.of(reason.isPresent())).putUnlessEmpty("reason", reason.orElse(""))
        .build();
  }
}
