package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request by what it did, such as {@code creates Pod default/shop-1}, in place of its method and URI. */
final class RequestSummary {
  private static final int CREATED = 201;
  private static final int FIRST_REFUSAL = 400;
  /** Subresources that are no part of an object, but something done to it. */
  private static final Map<String, String> ACTIONS = Map.of("binding", "bind", "eviction", "evict");

  private RequestSummary() {}

  /** {@code object} is a kind and a name, or a kind alone. */
  static String of(Event.Served served, String object) {
    RequestTarget target = served.target().orElse(null);
    if (target == null) {
      return "";
    }
    if (Kinds.isLease(target) && served.revisions().size() == 1) {
      Revision lease = served.revisions().getFirst();
      if (!holder(lease.after()).equals(holder(lease.before()))) {
        return (holder(lease.after()).isEmpty() ? "gives up " : "takes ") + object;
      }
    }
    String verb = switch (target.verb()) {
      case GET -> "get";
      case LIST -> "list";
      case WATCH -> "watch";
      case CREATE -> ACTIONS.getOrDefault(target.subresource(), "create");
      case UPDATE, PATCH -> served.code() == CREATED ? "create" : "update";
      case DELETE, DELETE_COLLECTION -> "delete";
    };
    String whole = object;
    if (!object.contains(" ")) {
      whole = target.verb() == RequestTarget.Verb.CREATE ? "one " + object : Phrases.plural(object);
    }
    return (served.code() >= FIRST_REFUSAL ? "fails to " + verb : verb + (verb.endsWith("ch") ? "es" : "s"))
        + (target.subresource().isEmpty() || ACTIONS.containsKey(target.subresource())
            ? " "
            : " the " + target.subresource() + " of ")
        + whole;
  }

  private static String holder(@Nullable JsonObject lease) {
    return lease == null ? "" : lease.object("spec").text("holderIdentity");
  }
}
