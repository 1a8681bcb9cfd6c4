package dev.kubesim.engine.internal.step;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What Argo CD prunes and applies at one time. */
record SyncWave(List<ReleaseManifest> pruned, List<ReleaseManifest> applied) {
  private static final Comparator<Task> ORDER = Comparator.comparingInt(Task::phase).thenComparingInt(Task::wave)
      .thenComparingInt(task -> task.member().kind().equals("PriorityClass")
          ? ReleaseManifest.UNKNOWN_KIND
          : task.member().kindRank())
      .thenComparing(task -> task.member().name());

  private record Task(int phase, int wave, ReleaseManifest member, boolean prunes) {}

  /** The waves of these phases, in order. Pruning is part of the phase Sync. */
  static List<SyncWave> plan(List<String> phases, List<ReleaseManifest> wanted, List<ReleaseManifest> pruned) {
    List<Task> tasks = new ArrayList<>();
    for (ReleaseManifest member : wanted) {
      ArgoRules.phases(member).stream().distinct().filter(phases::contains)
          .forEach(phase -> tasks.add(new Task(phases.indexOf(phase), ArgoRules.wave(member), member, false)));
    }
    addPrunes(tasks, phases.indexOf(ArgoRules.SYNC), pruned);
    tasks.sort(ORDER);
    moveAheadOfFirstUser(tasks, "Namespace");
    moveAheadOfFirstUser(tasks, "CustomResourceDefinition");

    List<SyncWave> waves = new ArrayList<>();
    Task previous = null;
    for (Task task : tasks) {
      if (previous == null || previous.phase() != task.phase() || previous.wave() != task.wave()) {
        waves.add(new SyncWave(new ArrayList<>(), new ArrayList<>()));
      }
      (task.prunes() ? waves.getLast().pruned() : waves.getLast().applied()).add(task.member());
      previous = task;
    }
    return waves;
  }

  /** Pruning goes through the waves backwards. */
  private static void addPrunes(List<Task> tasks, int phase, List<ReleaseManifest> pruned) {
    List<Integer> numbers = pruned.stream().map(ArgoRules::wave).distinct().sorted().toList();
    int last = numbers.isEmpty() ? 0 : Math.max(0, numbers.getLast());
    for (Task task : tasks) {
      last = task.phase() == phase ? Math.max(last, task.wave()) : last;
    }
    for (ReleaseManifest member : pruned) {
      int mirrored = numbers.reversed().get(numbers.indexOf(ArgoRules.wave(member)));
      tasks.add(new Task(phase, ArgoRules.hasOption(member, "PruneLast=true") ? last + 1 : mirrored, member, true));
    }
  }

  private static void moveAheadOfFirstUser(List<Task> tasks, String kind) {
    for (int i = 0; i < tasks.size(); i++) {
      Task home = tasks.get(i);
      if (home.prunes() || !home.member().kind().equals(kind)) {
        continue;
      }
      for (int earlier = 0; earlier < i; earlier++) {
        Task user = tasks.get(earlier);
        if (!user.prunes() && user.member().needs(home.member())) {
          tasks.remove(i);
          tasks.add(earlier, new Task(user.phase(), user.wave(), home.member(), false));
          break;
        }
      }
    }
  }
}
