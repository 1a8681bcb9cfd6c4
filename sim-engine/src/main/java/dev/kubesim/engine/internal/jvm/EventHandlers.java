package dev.kubesim.engine.internal.jvm;

import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.process.LostEvent;
import dev.kubesim.engine.internal.text.Errors;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.world.Notes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The informers' handlers of one process. fabric8 only logs an exception from one, and never sends its event again. */
public final class EventHandlers {

  /** Handlers are told apart by identity. */
  private record Call(Object handler, String uid) {}

  private record Failure(Call call, String error) {}

  private final Notes notes;
  private final Actor actor;
  private final Map<Integer, Call> byThread = new HashMap<>();
  private final List<Failure> failures = new ArrayList<>();

  EventHandlers(Notes notes, Actor actor) {
    this.notes = notes;
    this.actor = actor;
  }

  /** The calling thread is about to give a handler an event about this object. */
  @SuppressWarnings("ReferenceEquality")
  public void calling(Object handler, String uid) {
    byThread.put(SimProcess.currentThreadNumber(), new Call(handler, uid));
    failures.removeIf(failure -> failure.call().handler() == handler && failure.call().uid().equals(uid));
  }

  /** That handler threw, and not for a refusal by the API server, which is judged by its request. */
  public void threw(Throwable error) {
    List<Throwable> chain = Errors.chain(error);
    Call call = byThread.get(SimProcess.currentThreadNumber());
    boolean inApplication = chain.stream().flatMap(it -> Stream.of(it.getStackTrace()))
        .anyMatch(frame -> KnownLibraries.isApplication(frame.getClassName()));
    if (call != null && inApplication && chain.stream().noneMatch(InterruptedException.class::isInstance)) {
      failures.add(new Failure(call, KnownLibraries.summary(error)));
      notes.warn(
          "an informer's handler in " + actor.controller() + " threw, and so lost its event: "
              + KnownLibraries.summary(error));
    }
  }

  List<LostEvent> lost() {
    return failures.stream().map(failure -> new LostEvent(failure.call().uid(), failure.error())).toList();
  }
}
