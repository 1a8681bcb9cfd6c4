package dev.kubesim.engine.internal.jvm;

import dev.kubesim.agent.internal.DataRace;
import dev.kubesim.agent.internal.ProcessListener;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.loader.JavaProgram;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.text.Errors;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.stream.Stream;

/** Hears what befalls a replica's processes, and draws the run's conclusions from it. */
record Incidents(World world, Replica replica) implements ProcessListener {
  private String controller() {
    return replica.program().controller().name();
  }

  @Override
  public void logged(String line) {
    world.logs().add(replica.name(), line);
  }

  @Override
  public void mainFailed(Throwable cause) {
    replica.mainFailed(cause, KnownLibraries.summary(cause));
  }

  @Override
  public void lackedProgram(String program) {
    world.notes().warn(controller() + " tried to start the program \"" + program
        + "\", and got the IOException of an image that lacks it; if its image has it, what it does was not tested");
  }

  /** A thread may well end of being interrupted, or while its process is on the way out. */
  @Override
  public void threadFailed(String thread, Throwable cause) {
    List<Throwable> chain = Errors.chain(cause);
    if (replica.isImpaired()
        || chain.stream().anyMatch(it -> it instanceof InterruptedException || it instanceof InterruptedIOException)) {
      return;
    }
    StackTraceElement frame = chain.stream().flatMap(error -> Stream.of(error.getStackTrace()))
        .filter(it -> KnownLibraries.isApplication(it.getClassName())).findFirst().orElse(null);
    if (frame == null) {
      world.notes().advise("a library's thread in " + controller() + " died of " + cause.getClass().getSimpleName());
    } else {
      replica.instance().ifPresent(instance -> world.trace().add(new Event.ThreadDied(instance.actor(), thread,
          KnownLibraries.summary(cause), frame.getFileName() + ":" + frame.getLineNumber())));
    }
  }

  @Override
  public void raced(DataRace race) {
    if (replica.program() instanceof JavaProgram program) {
      replica.instance().ifPresent(instance -> RaceReports.report(world, instance.actor(), program.ownCode(), race));
    }
  }

  @Override
  public void exited(int status) {
    replica.exited(status);
  }

  @Override
  public void unsupported(String what, String stack) {
    world.ending()
        .conclude(new Outcome.Unknown(replica.name() + " tried something that is not simulated: " + what, stack));
  }

  @Override
  public void spinning(String thread, String stack) {
    world.ending().conclude(new Outcome.Unknown(
        "thread \"" + thread + "\" of " + replica.name() + " is spinning: it never blocks", stack));
  }
}
