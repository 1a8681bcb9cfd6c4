package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.model.Quantities;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A restart at rest changes nothing. If it repairs something, a watch is missing; if it rolls Pods, output is unstable.
 */
public final class Restarts {
  private static final String TEMPLATE = ".spec.template";
  private static final String PODS = ".pods";
  private static final Pattern STATE = Pattern.compile("(?i)ready|running|available|healthy");

  /** One thing that differs between two states; {@code place} is the same in any two. */
  private record Change(String place, Discrepancy discrepancy, boolean disrupts) {}

  private Restarts() {}

  /** What one restart changed. A certain one is only a suspect, since time alone might have changed it. */
  public static List<Discrepancy> suspects(ClusterState before, ClusterState after) {
    return changes(before, after).stream().map(Change::discrepancy).toList();
  }

  /**
   * Judges four states of one run.
   *
   * @param midway half-way through a long wait
   * @param before at the end of that wait
   * @param after one restart later
   * @param again another restart later
   */
  public static List<Discrepancy> judge(ClusterState midway, ClusterState before, ClusterState after,
      ClusterState again) {
    Set<String> byTime = places(changes(midway, before));
    Set<String> byEveryRestart = places(changes(after, again));
    List<Discrepancy> found = new ArrayList<>();
    for (Change change : changes(before, after)) {
      Discrepancy it = change.discrepancy();
      boolean repeats = byEveryRestart.contains(change.place());
      if (byTime.contains(change.place()) && !it.path().equals(TEMPLATE) && !it.path().equals(PODS)) {
        continue;
      }
      String meaning =
          repeats ? "; the next restart changed it again" : "; waiting had not, so nothing woke a reconcile";
      found.add(new Discrepancy(it.rule(), it.type(), it.object(), it.path(), it.subject(), it.expected(),
          it.found() + (repeats || !it.path().equals(TEMPLATE) ? meaning : ""), it.excuse())
          .excused(repeats && !change.disrupts() ? "every restart does, so it may be a record of them" : ""));
    }
    return found;
  }

  private static Set<String> places(List<Change> changes) {
    return changes.stream().map(Change::place).collect(Collectors.toSet());
  }

  private static List<Change> changes(ClusterState before, ClusterState after) {
    List<Change> changes = new ArrayList<>();
    SortedMap<String, Child> all = new TreeMap<>(after.children());
    all.putAll(before.children());
    all.forEach((name, child) -> {
      if (child.forResource()) {
        changes.addAll(ofChild(name, child, before.children().get(name), after.children().get(name)));
      }
    });
    for (ResourceState was : before.resources()) {
      after.resource(was.id()).ifPresent(now -> changes.addAll(ofStatus(was, now)));
    }
    if (after.podDeletions() > before.podDeletions()) {
      after.resources().stream().filter(ResourceState::reconciled).findFirst()
          .ifPresent(resource -> changes.add(new Change(PODS, Discrepancy.of(Discrepancy.Rule.RESTART, resource,
              PODS, "a restart to leave the Pods running", "the restart led the controller to delete one"), true)));
    }
    return changes;
  }

  private static List<Change> ofChild(String name, Child child, @Nullable Child was, @Nullable Child now) {
    if (was == null || now == null || was.copies() != now.copies()
        || !Metadata.uid(was.object()).equals(Metadata.uid(now.object()))) {
      String what = now == null ? "deleted it" : was == null ? "made it" : "made it again";
      return List.of(new Change(child.kind(), change(child, "", what).excused(Excuses.ofTask(child)), true));
    }
    List<String> paths = FlatFields.differing(was.fields(), now.fields());
    List<Change> changes = new ArrayList<>();
    if (!was.podTemplate().equals(now.podTemplate())
        && !Quantities.sameTemplate(was.podTemplate(), now.podTemplate())) {
      String what = paths.stream().filter(path -> path.startsWith(TEMPLATE)).findFirst()
          .map(path -> path.substring(1) + " in it").orElse("the order of a list, or a time, in it");
      changes.add(new Change(name + TEMPLATE,
          change(child, TEMPLATE, "changed " + what + ", which replaces every Pod"), true));
    }
    for (String path : paths) {
      String old = was.fields().get(path);
      String value = now.fields().get(path);
      boolean isSecret = child.kind().equals("Secret") && path.startsWith(".data");
      String what = isSecret
          ? "changed its value"
          : "changed it from " + FlatFields.shown(old, value) + " to " + FlatFields.shown(value, old);
      changes.add(new Change(name + FlatFields.family(path),
          change(child, path, what).excused(path.startsWith(".metadata.annotations") ? "it is only an annotation" : ""),
          isSecret && !path.toLowerCase(Locale.ROOT).contains("token")));
    }
    return changes;
  }

  private static Discrepancy change(Child child, String path, String what) {
    return Discrepancy.of(Discrepancy.Rule.RESTART, child, path,
        "a restart at rest to change nothing about " + (path.isEmpty() ? "" : path.substring(1) + " of ") + child,
        "the restart " + what);
  }

  /** One more reconcile may rightly reword a status, so only what says whether the resource works is compared. */
  private static List<Change> ofStatus(ResourceState was, ResourceState now) {
    Map<String, String> old = was.status();
    Map<String, String> fields = now.status();
    List<Change> changes = new ArrayList<>();
    for (String path : FlatFields.differing(old, fields)) {
      String from = old.getOrDefault(path, "");
      String to = fields.getOrDefault(path, "");
      boolean matters = path.matches("(?i).*(\\[\\w*(ready|available)]\\.status|\\.\\w*(ready|available)\\w*)")
          ? (from + to).matches("(?i)(\\d+|true|false|unknown)+")
          : path.matches("\\.status\\.(phase|state)") && STATE.matcher(from).matches() != STATE.matcher(to).matches();
      if (matters) {
        changes.add(new Change(was.id() + path, Discrepancy.of(Discrepancy.Rule.RESTART, was, path,
            "a restart at rest to change nothing about " + path.substring(1) + " of " + was.id(),
            "the restart changed it from " + FlatFields.shown(old.get(path), to) + " to "
                + FlatFields.shown(fields.get(path), from)),
            false));
      }
    }
    return changes;
  }
}
