package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.internal.kinds.BuiltinCodec;
import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.Uri;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * How to delete.
 *
 * @param policy {@code Orphan}, {@code Foreground}, {@code Background}, or empty
 * @param legacy whether the policy came from {@code orphanDependents}
 */
record DeleteOptions(OptionalLong gracePeriod, String policy, JsonObject preconditions, boolean dryRun,
    boolean legacy) {
  static final DeleteOptions NONE = new DeleteOptions(OptionalLong.empty(), "", JsonObject.EMPTY, false, false);

  private static final Codec CODEC = new BuiltinCodec("v1", "DeleteOptions", BuiltinSchemas.META + "DeleteOptions");

  /** From the body or, only if there is none, from the query. */
  static DeleteOptions of(Call call) {
    if (Bodies.isEmpty(call.request().body())) {
      return of(fromQuery(call));
    }
    try {
      return of(CODEC.decode(Bodies.object(call, CODEC, new Trail()), JsonObject.EMPTY, new Trail()));
    } catch (DecodeException e) {
      throw ApiFailure.badRequest("DeleteOptions cannot be decoded: " + e.getMessage());
    }
  }

  private static JsonObject fromQuery(Call call) {
    Map<String, String> query = call.target().query();
    JsonObject.Builder options = JsonObject.builder();
    call.number("gracePeriodSeconds").ifPresent(seconds -> options.put("gracePeriodSeconds", Json.of(seconds)));
    query.forEach((name, value) -> {
      switch (name) {
        case "propagationPolicy" -> options.put(name, value);
        case "orphanDependents" -> options.put(name, Json.of(Uri.flag(query, name)));
        case "uid", "resourceVersion" ->
          options.put("preconditions", options.build().object("preconditions").with(name, value));
        case "dryRun" -> options.put(name, JsonArray.ofTexts(List.of(value)));
        default -> {
        }
      }
    });
    return options.build();
  }

  JsonObject toJson() {
    return JsonObject.builder().putUnlessEmpty("propagationPolicy", policy).build()
        .withOptional("gracePeriodSeconds", gracePeriod.isPresent() ? Json.of(gracePeriod.getAsLong()) : null)
        .withOptional("preconditions", preconditions.isEmpty() ? null : preconditions);
  }

  static DeleteOptions of(JsonObject options) {
    ValidatedField root = ValidatedField.root(options, null);
    ValidatedField policy = root.at("propagationPolicy");
    if (policy.isPresent() && root.has("orphanDependents")) {
      policy.invalid("orphanDependents and deletionPropagation cannot be both set");
    }
    policy.oneOf("Foreground", "Background", "Orphan");
    if (!options.array("dryRun").texts().stream().allMatch("All"::equals)) {
      root.at("dryRun").unsupported(List.of("All"));
    }
    root.refuseIfInvalid("meta.k8s.io", "DeleteOptions", "");
    long seconds = options.integer("gracePeriodSeconds", 0);
    String legacyPolicy = options.flag("orphanDependents") ? "Orphan" : "Background";
    return new DeleteOptions(
        root.has("gracePeriodSeconds") ? OptionalLong.of(seconds < 0 ? 1 : seconds) : OptionalLong.empty(),
        root.has("orphanDependents") ? legacyPolicy : policy.text(), options.object("preconditions"),
        root.has("dryRun"), root.has("orphanDependents"));
  }
}
