package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Trace;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The shortest names that tell one story's processes and objects apart. */
final class StoryNames {
  private static final int WIDEST_PROCESS = 20;
  private static final Pattern TEMPLATE_HASH = Pattern.compile("-[bcdfghjklmnpqrstvwxz2-9]{6,10}(-\\w{5})$");

  private final RunIndex run;
  private final Set<String> processes = new TreeSet<>();
  private final Set<String> reconcilers = new HashSet<>();
  private final Set<String> namespaces = new HashSet<>();
  private final Set<ObjectId> subjects = new HashSet<>();

  StoryNames(RunIndex run, List<Clue> told) {
    this.run = run;
    for (Clue clue : told) {
      clue.entry().event().by().filter(Actor::underTest).ifPresent(actor -> processes.add(actor.name()));
      run.writesBy(clue.entry()).forEach(write -> namespaces.add(write.object().key().namespace()));
      run.taskOf(clue.entry()).ifPresent(task -> task.subject().ifPresent(subject -> {
        reconcilers.add(task.actor().name());
        subjects.add(subject);
        namespaces.add(subject.key().namespace());
      }));
    }
    namespaces.remove("");
  }

  /** A long name loses its Pod template's hash and then words from its end, unless it would then be another's. */
  String of(Actor actor) {
    if (!actor.underTest()) {
      return "cluster";
    }
    String brief = brief(actor.name());
    return processes.stream().anyMatch(other -> !other.equals(actor.name()) && brief(other).equals(brief))
        ? actor.name()
        : brief;
  }

  /** Which part of the cluster it is. */
  static String ofTheCluster(Actor builtin) {
    return builtin.name() + (List.of("kubelet", "scheduler").contains(builtin.name()) ? "" : " controller");
  }

  private static String brief(String name) {
    String brief = name.length() > WIDEST_PROCESS ? TEMPLATE_HASH.matcher(name).replaceFirst("$1") : name;
    while (brief.length() > WIDEST_PROCESS && brief.indexOf('-') < brief.lastIndexOf('-')) {
      int suffix = brief.lastIndexOf('-');
      brief = brief.substring(0, brief.lastIndexOf('-', suffix - 1)) + brief.substring(suffix);
    }
    return brief;
  }

  String of(Task task) {
    if (!task.isReconcile()) {
      return of(task.actor());
    }
    return (reconcilers.size() > 1 ? of(task.actor()) : "reconcile") + " #" + task.number();
  }

  /** Who an event is by. */
  String of(Trace.Entry entry) {
    return run.taskOf(entry).map(this::of).or(() -> entry.event().by().map(this::of))
        .orElseGet(() -> Transcript.line(entry).who());
  }

  String watch(Actor actor, String kind) {
    return processes.size() > 1 ? of(actor) : kind + " watch";
  }

  String of(ObjectKey key) {
    return tellsNamespaces() ? key.toString() : key.name();
  }

  String of(ObjectId object) {
    return object.kind() + " " + of(object.key());
  }

  boolean tellsNamespaces() {
    return namespaces.size() > 1;
  }

  /** What a reconcile was for, where the story has reconciles of several objects. */
  Optional<String> subjectOf(Task task) {
    return task.subject().filter(_ -> subjects.size() > 1).map(this::of);
  }
}
