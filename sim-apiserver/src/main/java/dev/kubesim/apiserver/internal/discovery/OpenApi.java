package dev.kubesim.apiserver.internal.discovery;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.internal.registry.Registry;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import java.util.List;

/** OpenAPI documents. */
@SuppressWarnings("DoNotCallSuggester")
final class OpenApi {
  private OpenApi() {}

  static ApiResponse answer(ApiRequest request, List<String> path, Registry registry) {
    throw ApiFailure.notModelled("OpenAPI");
  }
}
