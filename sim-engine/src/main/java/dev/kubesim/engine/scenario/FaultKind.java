package dev.kubesim.engine.scenario;

import java.util.List;
import java.util.stream.Stream;

/** The faults that a scenario can ask for. */
public enum FaultKind {
  WATCH_DELAY("watchDelay", Mix.DEFAULT), CONFLICT("conflict", Mix.DEFAULT), CRASH("crash", Mix.DEFAULT),
  FAILOVER("failover", Mix.DEFAULT),

  WATCH_CUT("watchCut", Mix.STANDARD), WATCH_CLOSE("watchClose", Mix.STANDARD), WATCH_STALL("watchStall", Mix.STANDARD),
  WATCH_EXPIRY("watchExpiry", Mix.STANDARD), SILENT_EXPIRY("silentExpiry", Mix.STANDARD),
  THROTTLE("throttle", Mix.STANDARD),
  SERVER_ERROR("serverError", Mix.STANDARD), TIMEOUT("timeout", Mix.STANDARD), OUTAGE("outage", Mix.STANDARD),
  RECREATE("recreate", Mix.STANDARD), SHUTDOWN("shutdown", Mix.STANDARD),
  ROLLING_UPGRADE("rollingUpgrade", Mix.STANDARD), POD_FAILURE("podFailure", Mix.STANDARD),
  NODE_FAILURE("nodeFailure", Mix.STANDARD), FAKE_DELAY("fakeDelay", Mix.STANDARD),
  FAKE_ERROR("fakeError", Mix.STANDARD), DENIAL("denial", Mix.STANDARD), HANG("hang", Mix.STANDARD),
  LONG_OUTAGE("longOutage", Mix.STANDARD), SERVER_RESTART("serverRestart", Mix.STANDARD),

  LOST_REPLY("lostReply", Mix.HARSH), LATE_REQUEST("lateRequest", Mix.HARSH), STALE_LIST("staleList", Mix.HARSH),
  PAUSE("pause", Mix.HARSH), CLOCK_SKEW("clockSkew", Mix.HARSH), FAKE_LOST_REPLY("fakeLostReply", Mix.HARSH),
  LATE_REPLY("lateReply", Mix.HARSH), EXTENDED_OUTAGE("extendedOutage", Mix.HARSH),
  WATCH_SILENCE("watchSilence", Mix.HARSH), SURGE_UPGRADE("surgeUpgrade", Mix.HARSH);

  /** The smallest mix that a fault is in. */
  public enum Mix {
    /** On unless a scenario names its faults. */
    DEFAULT,
    /** With the default ones, all that a well-written operator survives. */
    STANDARD,
    /** Real too, but survived only with more than the libraries' defaults, such as fencing or endless retries. */
    HARSH
  }

  private final String label;
  private final Mix mix;

  FaultKind(String label, Mix mix) {
    this.label = label;
    this.mix = mix;
  }

  /** The name in scenario files and reports. */
  public String label() {
    return label;
  }

  /** The mildest mix that has this fault. */
  public Mix mix() {
    return mix;
  }

  /** The faults of a mix, with those of the smaller ones. */
  public static List<FaultKind> upTo(Mix mix) {
    return Stream.of(values()).filter(kind -> kind.mix.compareTo(mix) <= 0).toList();
  }
}
