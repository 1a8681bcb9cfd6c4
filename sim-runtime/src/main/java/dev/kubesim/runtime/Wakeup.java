package dev.kubesim.runtime;

/**
 * What set the running code going. It passes to whatever that code schedules or wakes, and changes no behaviour.
 *
 * @param event a number that the loop's user gave to something that happened; 0 for none
 * @param byTimer whether a timer has run out since
 */
public record Wakeup(int event, boolean byTimer) {
  public static final Wakeup NONE = new Wakeup(0, false);

  public Wakeup afterTimer() {
    return byTimer ? this : new Wakeup(event, true);
  }
}
