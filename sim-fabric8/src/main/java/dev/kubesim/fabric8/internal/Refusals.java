package dev.kubesim.fabric8.internal;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.fabric8.FailRequests;
import dev.kubesim.runtime.Cancellable;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** The requests that a test has asked to fail. The earliest rule that matches is used. */
public final class Refusals {
  private record Rule(FailRequests requests, AtomicLong used) {
    boolean take(RequestTarget target) {
      return requests.which().test(target) && used.incrementAndGet() <= requests.count();
    }
  }

  private final List<Rule> rules = new CopyOnWriteArrayList<>();

  public Cancellable add(FailRequests requests) {
    Rule rule = new Rule(requests, new AtomicLong());
    rules.add(rule);
    return () -> rules.remove(rule);
  }

  /** A connection that applies the rules, and passes other requests to {@code server}. */
  public Connection before(Connection server) {
    return (request, receiver) -> {
      Optional<Rule> rule =
          RequestTarget.of(request).flatMap(target -> rules.stream().filter(next -> next.take(target)).findFirst());
      if (rule.isEmpty()) {
        return server.send(request, receiver);
      }
      int code = rule.get().requests().code();
      receiver.onResponse(ApiResponse.of(code, JsonObject.EMPTY.with("kind", "Status").with("apiVersion", "v1")
          .with("metadata", JsonObject.EMPTY).with("status", "Failure")
          .with("message", "the test made this request fail").with("reason", reason(code)).with("code", code)));
      return () -> {};
    };
  }

  private static String reason(int code) {
    return switch (code) {
      case 400 -> "BadRequest";
      case 401 -> "Unauthorized";
      case 403 -> "Forbidden";
      case 404 -> "NotFound";
      case 409 -> "Conflict";
      case 410 -> "Expired";
      case 422 -> "Invalid";
      case 429 -> "TooManyRequests";
      case 500 -> "InternalError";
      case 503 -> "ServiceUnavailable";
      case 504 -> "Timeout";
      default -> "";
    };
  }
}
