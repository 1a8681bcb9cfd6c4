package dev.kubesim.engine.result;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run in full, with the values of Secrets masked.
 *
 * @param moments the run's events, of which only the last are kept if there are very many
 * @param steps for each line of the failure's story, the numbers of the moments that it stands for
 * @param versions every change to storage, in order
 * @param log the last lines of each process, in order of time
 */
public record Recording(List<Moment> moments, List<List<Integer>> steps, List<Version> versions, List<Series> replicas,
    List<Term> leaders,
    List<Failure.Line> log) implements Serializable {

  public static final Recording NONE = new Recording(List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

  /** What sort of thing happened. */
  public enum Sort {
    STEP, FAULT, START, END, REQUEST, REPLY, DELIVERY, RECONCILE, READ, CALL
  }

  /**
   * One event.
   *
   * @param number counted from 1
   * @param summary a request by what it did; empty if the line says it as well
   * @param ofTheCluster whether one of the cluster's own controllers did it
   * @param object such as {@code Pod default/shop-1}, or the kind alone for a list or a watch; may be empty
   * @param callSite the application's line that made the request, read or call; may be empty
   * @param reconcile the number of the reconcile that it is part of, or 0
   * @param code the status that a request or a call to a service got, or 0
   * @param written the resourceVersions that it made
   * @param sight how far the process has now seen a kind, if this shows that
   */
  public record Moment(int number, Failure.Line line, String summary, Sort sort, boolean ofTheCluster, String object,
      String callSite, int reconcile, int code, List<Long> written, @Nullable Sight sight,
      List<Link> parents) implements Serializable {}

  /** An earlier moment that one used or missed. */
  public record Link(int moment, Relation relation) {}

  /** What the earlier moment is to the later. */
  public enum Relation {
    WOKE, SET_TIMER, READ, LACKED, HELD_BACK
  }

  /** A process has been told of every change to a kind up to a resourceVersion. */
  public record Sight(String kind, long resourceVersion) implements Serializable {}

  /**
   * One change to storage.
   *
   * @param name begins with the namespace, if there is one
   * @param watchers the processes under test whose watches take in the object as it now is
   */
  public record Version(long number, String kind, String name, boolean removed, List<Change> changes,
      List<String> watchers)
      implements
        Serializable {}

  /** One field's values, as JSON. An absent one is empty. */
  public record Change(String path, String before, String after) implements Serializable {}

  /**
   * A number of an owner's replicas, over time.
   *
   * @param process whose cache it is, for {@link Measure#CACHED}; else empty
   */
  public record Series(String owner, Measure measure, String process, List<Point> points) implements Serializable {}

  /** Which number a series shows. */
  public enum Measure {
    DESIRED, ACTUAL, CACHED
  }

  /** The value from the moment with this number on; -1 while there is none. */
  public record Point(int moment, long value) implements Serializable {}

  /** A process held a Lease from one moment until another, by their numbers. */
  public record Term(String lease, String process, int from, int until) implements Serializable {}
}
