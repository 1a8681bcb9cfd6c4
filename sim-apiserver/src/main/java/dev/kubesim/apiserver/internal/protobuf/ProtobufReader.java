package dev.kubesim.apiserver.internal.protobuf;

import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.JsonObject;

/** Protobuf bodies. */
@SuppressWarnings("DoNotCallSuggester")
public final class ProtobufReader {
  private ProtobufReader() {}

  public static JsonObject read(byte[] body, Schema schema) {
    throw ApiFailure.notModelled("protobuf");
  }
}
