package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.internal.protobuf.ProtobufReader;
import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.InputLimits;
import dev.kubesim.apiserver.internal.syntax.YamlReader;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;

/** Reads request bodies, in each encoding that clients use. */
final class Bodies {
  private static final String PROTOBUF = "application/vnd.kubernetes.protobuf";

  private Bodies() {}

  static boolean isEmpty(Body body) {
    return body instanceof Body.Bytes && body.bytes().length == 0;
  }

  /** The body as a decoded object of the codec's kind. */
  static JsonObject decode(Call call, Codec codec) {
    Trail trail = new Trail();
    return decode(call, codec, object(call, codec, trail), JsonObject.EMPTY, trail);
  }

  /** Decodes what {@link #object} gave, taking on trust what that shares with {@code known}. */
  static JsonObject decode(Call call, Codec codec, JsonObject sent, JsonObject known, Trail trail) {
    JsonObject expected = codec.empty();
    String kind = expected.text("kind");
    try {
      if (!sent.text("apiVersion").isEmpty() && !sent.text("apiVersion").equals(expected.text("apiVersion"))) {
        throw ApiFailure.badRequest("the API version in the data (" + sent.text("apiVersion")
            + ") does not match the expected API version (" + expected.text("apiVersion") + ")");
      }
      JsonObject decoded = codec.decode(sent, known, trail);
      String refusal = call.judge(trail);
      if (refusal != null) {
        throw new DecodeException(refusal);
      }
      return decoded;
    } catch (DecodeException e) {
      throw ApiFailure.badRequest((sent.text("kind").isEmpty() ? kind : sent.text("kind")) + " in version \""
          + call.type().version() + "\" cannot be handled as a " + kind + ": " + e.getMessage());
    }
  }

  /** The body as it was sent. */
  static JsonObject object(Call call, Codec codec, Trail trail) {
    Body body = call.request().body();
    boolean builtin = !codec.schema().name().isEmpty();
    String type = call.contentType();
    if (type.equals(PROTOBUF) && builtin) {
      checkSize(body.bytes().length);
      return ProtobufReader.read(body.bytes(), codec.schema());
    }
    return asObject(switch (type) {
      case "", "application/json" -> json(body, trail);
      case "application/yaml" -> yaml(body, trail);
      default -> throw unsupported("application/json, application/yaml" + (builtin ? ", " + PROTOBUF : ""));
    });
  }

  static ApiFailure unsupported(String accepted) {
    return ApiFailure.of(415, "UnsupportedMediaType",
        "the body of the request was in an unknown format - accepted media types include: " + accepted);
  }

  static JsonObject asObject(Json value) {
    if (value instanceof JsonObject object) {
      return object;
    }
    throw ApiFailure.badRequest("the body of the request is not an object");
  }

  static Json json(Body body, Trail trail) {
    try {
      return parse(body, trail);
    } catch (MalformedJsonException e) {
      throw ApiFailure.badRequest("error decoding JSON: " + e.getMessage());
    }
  }

  /** Most clients send JSON and call it YAML, which it is, and which spares loading a YAML parser. */
  static Json yaml(Body body, Trail trail) {
    try {
      return parse(body, trail);
    } catch (MalformedJsonException notJson) {
      try {
        return YamlReader.read(body.bytes(), trail::repeated);
      } catch (IllegalArgumentException e) {
        throw ApiFailure.badRequest("error decoding YAML: " + e.getMessage());
      }
    }
  }

  private static Json parse(Body body, Trail trail) {
    checkSize(body instanceof Body.Tree ? body.json().weight() : body.bytes().length);
    Json value = body instanceof Body.Tree ? body.json() : Json.parse(body.bytes(), trail::repeated);
    if (value.depth() > InputLimits.DEPTH) {
      throw ApiFailure.badRequest("exceeded max depth of " + InputLimits.DEPTH);
    }
    return value;
  }

  private static void checkSize(long bytes) {
    if (bytes > InputLimits.BODY_BYTES) {
      throw ApiFailure.tooLarge("limit is " + InputLimits.BODY_BYTES);
    }
  }
}
