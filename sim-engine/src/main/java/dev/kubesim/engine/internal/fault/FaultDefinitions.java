package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.scenario.FaultKind;

/** Where each kind of fault is registered. */
public final class FaultDefinitions {
  private FaultDefinitions() {}

  /** A definition that has not struck yet. */
  public static FaultDefinition of(FaultKind kind) {
    return switch (kind) {
      case WATCH_DELAY -> new WatchDelay();
      case CONFLICT -> new Conflict();
      case CRASH -> new Crash();
      case FAILOVER -> new Failover();
      case WATCH_CUT -> new WatchCut();
      case WATCH_CLOSE -> new WatchClose();
      case WATCH_STALL -> new WatchStall();
      case WATCH_EXPIRY -> new WatchExpiry();
      case SILENT_EXPIRY -> new SilentExpiry();
      case THROTTLE -> new Throttle();
      case SERVER_ERROR -> new ServerError();
      case TIMEOUT -> new Timeout();
      case OUTAGE -> new Outage();
      case RECREATE -> new Recreate();
      case SHUTDOWN -> new Shutdown();
      case ROLLING_UPGRADE -> new RollingUpgrade();
      case POD_FAILURE -> new PodFailure();
      case NODE_FAILURE -> new NodeFailure();
      case FAKE_DELAY -> new FakeDelay();
      case FAKE_ERROR -> new FakeError();
      case LOST_REPLY -> new LostReply();
      case LATE_REQUEST -> new LateRequest();
      case STALE_LIST -> new StaleList();
      case PAUSE -> new Pause();
      case CLOCK_SKEW -> new ClockSkew();
      case FAKE_LOST_REPLY -> new FakeLostReply();
      case DENIAL -> new Denial();
      case HANG -> new Hang();
      case LONG_OUTAGE -> new LongOutage();
      case SERVER_RESTART -> new ServerRestart();
      case LATE_REPLY -> new LateReply();
      case EXTENDED_OUTAGE -> new ExtendedOutage();
      case WATCH_SILENCE -> new WatchSilence();
      case SURGE_UPGRADE -> new SurgeUpgrade();
    };
  }
}
