package dev.kubesim.controllers.internal.kit;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads several kinds from the server itself, for decisions that a lagging cache would get wrong for good. */
public final class Listing {
  private Listing() {}

  /**
   * Gives every object of {@code types}, or fails the reconcile. A kind that is no longer served has none.
   *
   * @param namespace empty for all
   */
  public static void live(Reconcile reconcile, List<ResourceType> types, String namespace,
      Consumer<List<Located>> then) {
    reconcile.client().sendAll(types.stream().map(type -> ApiRequest.get(type.path(namespace))).toList(), replies -> {
      if (!replies.stream().allMatch(Reply::okOrGone)) {
        reconcile.finish(Result.FAILED);
        return;
      }
      List<Located> found = new ArrayList<>();
      for (int i = 0; i < types.size(); i++) {
        for (JsonObject object : replies.get(i).items()) {
          found.add(new Located(types.get(i), object));
        }
      }
      then.accept(found);
    });
  }
}
