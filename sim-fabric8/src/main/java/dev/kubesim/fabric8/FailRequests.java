package dev.kubesim.fabric8;

import dev.kubesim.apiserver.RequestTarget;
import java.util.function.Predicate;

/**
 * Which requests to fail, and how. Note that fabric8 itself retries after 429, 500 and above.
 *
 * <pre>{@code
 * cluster.fail(FailRequests.to(Verb.PATCH, "deployments/status").with(409).times(2));
 * }</pre>
 *
 * @param code the HTTP status of the answer
 * @param count how many matching requests fail
 */
public record FailRequests(Predicate<RequestTarget> which, int code, long count) {
  public FailRequests {
    if (code < 400 || code > 599) {
      throw new IllegalArgumentException("a failure's code must be from 400 to 599, not " + code);
    }
    if (count < 1) {
      throw new IllegalArgumentException("the number of requests to fail must be at least 1, not " + count);
    }
  }

  /** Every such request fails with 500. {@code resource} is as in RBAC: {@code pods}, or {@code pods/status}. */
  public static FailRequests to(RequestTarget.Verb verb, String resource) {
    return matching(target -> target.verb() == verb
        && resource.equals(target.plural() + (target.subresource().isEmpty() ? "" : "/" + target.subresource())));
  }

  /** Every request that {@code which} accepts fails with 500. */
  public static FailRequests matching(Predicate<RequestTarget> which) {
    return new FailRequests(which, 500, Long.MAX_VALUE);
  }

  /** Only those for the object of this name. A create names its object in its body, and so never matches. */
  public FailRequests named(String name) {
    return new FailRequests(which.and(target -> target.name().equals(name)), code, count);
  }

  /** A copy that answers with this HTTP status. */
  public FailRequests with(int otherCode) {
    return new FailRequests(which, otherCode, count);
  }

  /** A copy that fails this many matching requests, and lets later ones through. */
  public FailRequests times(int otherCount) {
    return new FailRequests(which, code, otherCount);
  }
}
