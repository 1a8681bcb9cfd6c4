package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.network.Errand;
import dev.kubesim.engine.internal.process.Waiting;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.History;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.Cancellable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The requests of one step. Those that are answered at once make one entry of the trace. */
final class StepRequests {
  private final World world;
  private final Waiting waits;
  private final String what;
  private final List<Revision> untold = new ArrayList<>();
  private @Nullable ApiResponse latest;
  private boolean waiting;
  private boolean told;

  StepRequests(World world, Waiting waits, String what) {
    this.world = world;
    this.waits = waits;
    this.what = what;
  }

  /** Stops at the first refusal, and gives it. */
  Optional<ApiResponse> send(List<ApiRequest> requests) {
    Optional<ApiResponse> refusal = requests.stream().map(this::answer).filter(it -> !it.isSuccess()).findFirst();
    if (!untold.isEmpty() || (refusal.isEmpty() && !told)) {
      tell();
    }
    return refusal;
  }

  private ApiResponse answer(ApiRequest request) {
    latest = null;
    Cancellable errand = Errand.run(world, request, waits.limit(), this::answered);
    if (latest == null) {
      // Time is about to pass, and the trace keeps the order of the writes.
      if (!untold.isEmpty()) {
        tell();
      }
      waiting = true;
      waits.until(() -> latest != null, () -> Long.MAX_VALUE, Long.MAX_VALUE);
      waiting = false;
      errand.cancel();
    }
    if (latest == null) {
      throw new Refusal("the run is over");
    }
    return latest;
  }

  private void answered(History.Change<ApiResponse> change) {
    latest = change.result();
    untold.addAll(change.revisions());
    if (waiting && !untold.isEmpty()) {
      tell();
    }
  }

  private void tell() {
    world.trace().add(new Event.Stepped(told ? what + ", continued" : what, List.copyOf(untold)));
    untold.clear();
    told = true;
  }
}
