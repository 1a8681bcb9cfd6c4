package dev.kubesim.engine.internal.jvm;

import dev.kubesim.agent.internal.DataRace;
import dev.kubesim.agent.internal.OwnCode;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.List;

/** Blames a data race on the code that wrote: the controller's own breaks a check, and a library's is advice. */
final class RaceReports {
  private static final int MOST_FRAMES = 6;

  private RaceReports() {}

  static void report(World world, Actor actor, OwnCode own, DataRace race) {
    if (world.scenario().ignored().contains(BuiltinCheck.DATA_RACE)) {
      return;
    }
    StackTraceElement write = race.writer().stack().getFirst();
    String collection = race.collection().substring(race.collection().lastIndexOf('.') + 1);
    if (own.has(write.getClassName())) {
      world.trace().add(new Event.Raced(actor, collection, write.getFileName() + ":" + write.getLineNumber(),
          describe(race.writer(), "changes it") + "\n" + describe(race.other(), "uses it")));
    } else {
      world.notes().advise("a library of " + actor.controller() + " has a data race, or is not meant for several"
          + " threads: " + nameOf(write) + " changes its " + collection + " while "
          + nameOf(race.other().stack().getFirst()) + " uses that");
    }
  }

  private static String nameOf(StackTraceElement frame) {
    return frame.getClassName() + "." + frame.getMethodName();
  }

  private static String describe(DataRace.Call call, String doing) {
    StringBuilder text = new StringBuilder("thread \"" + call.thread() + "\" " + doing);
    List<StackTraceElement> frames = call.stack();
    frames.subList(0, Math.min(MOST_FRAMES, frames.size())).forEach(frame -> text.append("\n    at ").append(frame));
    return text.toString();
  }
}
