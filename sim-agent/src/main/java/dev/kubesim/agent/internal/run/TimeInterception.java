package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.TimeHooks;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Answers {@link TimeHooks} from the running thread's process. */
public final class TimeInterception extends TimeHooks {
  @Override
  public long elapsedNanos() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, RunningProcess.current().scheduler().loop().instant());
  }

  @Override
  public Instant instant() {
    return RunningProcess.current().scheduler().loop().instant().plus(RunningProcess.current().skew());
  }

  @Override
  public TimeZone timeZone() {
    return RunningProcess.current().state().defaults().timeZone();
  }

  @Override
  public void setTimeZone(@Nullable TimeZone zone) {
    RunningProcess.current().state().defaults().setTimeZone(zone);
  }
}
