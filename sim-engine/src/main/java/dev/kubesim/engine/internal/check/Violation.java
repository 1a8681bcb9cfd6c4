package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.Optional;
import java.util.function.Predicate;

/** Words the violation of a built-in check that is about some objects of one kind. */
record Violation(BuiltinCheck check, String expected, String found, ResourceType type, Predicate<JsonObject> selects) {
  static Violation about(BuiltinCheck check, ResourceType type, JsonObject object, String expected, String found) {
    return new Violation(check, expected, found, type, other -> ObjectKey.of(other).equals(ObjectKey.of(object)));
  }

  /** As judged at a write. */
  Outcome.Broken at(Event.Served write, String cause, String fix) {
    return broken(false, write.work().readOf(type), EventPhrases.site(write) + " " + cause, fix);
  }

  /** As judged once the run has had its time. */
  Outcome.Broken atTheEnd(String cause, String fix) {
    return broken(true, Optional.empty(), cause, fix);
  }

  private Outcome.Broken broken(boolean atTheEnd, Optional<Work.Read> read, String cause, String fix) {
    return new Outcome.Broken(check.label(), expected, found, "", atTheEnd,
        Optional.of(new Outcome.Focus(type, selects, read)), Optional.of(new Failure.Hint(cause, fix)));
  }
}
