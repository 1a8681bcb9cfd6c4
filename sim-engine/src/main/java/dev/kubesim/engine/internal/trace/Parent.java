package dev.kubesim.engine.internal.trace;

/** An event that another one used or missed, by its id. */
public record Parent(int event, Relation relation) {
  /** What the parent is to its child. */
  public enum Relation {
    /** It woke the thread, came just before on that thread, or is the write or request that the child carries. */
    WOKE,
    /** As {@link #WOKE}, with a timer in between. */
    SET_TIMER,
    /** It brought a cache to the state that was read. */
    READ,
    /** It is a write that the cache had yet to hear of. */
    LACKED,
    /** It is a fault or a step that made a watch late. */
    HELD_BACK
  }
}
