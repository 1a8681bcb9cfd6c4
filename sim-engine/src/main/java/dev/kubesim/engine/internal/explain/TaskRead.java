package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Trace;
import java.util.List;

/**
 * What a task saw of the objects of one kind that concerned it.
 *
 * @param version how far what it looked at had got
 * @param counts whether the broken check counts these objects
 * @param seen those of the objects that were there
 * @param missed what others wrote to them after {@code version}, and before the task acted
 * @param unwatched the writes that left those of the objects that were there, and that no watch of the process selects
 */
record TaskRead(Trace.Entry entry, Task task, Source source, String kind, List<ObjectId> objects, long version,
    long serverVersion, boolean counts, List<JsonObject> seen, List<Write> missed, List<Write> unwatched) {
  enum Source {
    /** The object that a reconcile was given. */
    SUBJECT, CACHE, GET, LIST;

    boolean isCache() {
      return this == SUBJECT || this == CACHE;
    }
  }

  /** What the server already had, and the cache did not. */
  List<Write> lacked() {
    return missed.stream().filter(write -> write.version() <= serverVersion).toList();
  }

  boolean shows(Write write) {
    return version >= write.version() && objects.contains(write.object());
  }

  TaskRead missing(List<Write> others) {
    return new TaskRead(entry, task, source, kind, objects, version, serverVersion, counts, seen, others, unwatched);
  }
}
