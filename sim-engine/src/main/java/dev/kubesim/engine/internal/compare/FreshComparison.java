package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.Metadata;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Judges a state by fresh installs. A difference is certain only if no fresh install varies there, and then only if
 * something that they all have is missing, or the state has what another spec asked for.
 */
public final class FreshComparison {
  private static final String COPIES = ".(count)";
  private static final String UNEXPLAINED = "no earlier spec accounts for it, so it may be a record of what happened";
  private static final String BY_HAND = "it was changed by hand, and the controller does not change it back";
  private static final String UNCOLLECTED = "no garbage collector has removed the children of what was deleted";
  private static final Pattern RECORDS =
      Pattern.compile("(?i)last|previous|initial|original|history|first|created|highest|total|since|\\[#");
  private static final Pattern HASH = Pattern.compile("-?\\d{7,}|(?=.*\\d)[\\w+/=]{16,}|[0-9a-f]{8,}");
  private static final int TELLING_PREFIX = 24;

  private final FreshQuestion question;
  private final ResourceId target;
  private final Discrepancy.Rule rule;
  private final ClusterState fresh;
  private final OtherSpecs others;
  private final List<ClusterState> earlier;
  /** A child's name, alone or with a path; or a path of the status. */
  private final Set<String> varying = new HashSet<>();

  /** {@code samples} are of what is asked for now, and {@code usual} are of one other install. */
  FreshComparison(FreshQuestion question, List<ClusterState> samples, List<ClusterState> usual,
      OtherSpecs others) {
    this.question = question;
    this.target = question.target();
    this.rule = question.hadSiblings() ? Discrepancy.Rule.ISOLATION : Discrepancy.Rule.HISTORY;
    this.fresh = samples.getFirst();
    this.others = others;
    this.earlier = others.all();
    for (List<ClusterState> alike : List.of(samples, usual)) {
      alike.stream().skip(1).forEach(other -> varying.addAll(differences(alike.getFirst(), other)));
    }
  }

  public Discrepancy.Rule rule() {
    return rule;
  }

  /** Another resource is blamed only on a sign of it, or if no step has changed this one or its child. */
  private Discrepancy.Rule ruleFor(Child child, boolean showsAnother) {
    boolean hasHistory = !question.editedFields().isEmpty()
        || question.touched().stream().anyMatch(ResourceId.of(child.type(), child.object())::is);
    return hasHistory && !showsAnother && child.isOwnedBy(target) ? Discrepancy.Rule.HISTORY : rule;
  }

  private static Map<String, String> fieldsOf(Child child) {
    Map<String, String> fields = new HashMap<>(child.fields());
    fields.put(COPIES, Integer.toString(child.copies()));
    return fields;
  }

  private static @Nullable String valueIn(ClusterState state, String name, String path) {
    Child child = state.children().get(name);
    return child == null ? null : fieldsOf(child).get(path);
  }

  private Map<String, String> statusIn(ClusterState state) {
    return state.resource(target).<Map<String, String>>map(ResourceState::status).orElse(Map.of());
  }

  private List<String> differences(ClusterState one, ClusterState other) {
    List<String> found = new ArrayList<>(FlatFields.differing(statusIn(one), statusIn(other)));
    other.children().keySet().stream().filter(name -> !one.children().containsKey(name)).forEach(found::add);
    one.children().forEach((name, child) -> {
      Child match = other.children().get(name);
      if (match == null) {
        found.add(name);
      } else {
        FlatFields.differing(fieldsOf(child), fieldsOf(match)).forEach(path -> found.add(name + path));
      }
    });
    return found;
  }

  /** Whether there is anything to look into. */
  boolean differs(ClusterState actual) {
    return !varying.containsAll(differences(fresh, actual)) || !actual.unready(target).isEmpty()
        || !Isolation.judge(target, actual).isEmpty() || !question.lost().isEmpty();
  }

  public List<Discrepancy> judge(ClusterState actual) {
    List<Discrepancy> found = new ArrayList<>(Isolation.judge(target, actual));
    question.lost().forEach(loss -> loss.judge(target, actual, earlier).ifPresent(found::add));
    ResourceState resource = actual.resource(target).orElse(null);
    if (resource == null) {
      found.addAll(survivors(actual));
      return found;
    }
    // An operator may rightly keep what the last good spec made.
    if (earlier.stream().anyMatch(other -> !other.troubles(target).containsAll(fresh.troubles(target)))) {
      return found;
    }
    List<Discrepancy> children = children(actual, resource);
    String excuse = excuse(actual, resource, children);
    children.forEach(it -> found.add(it.excused(excuse)));
    List<ClusterState.PodState> unready = actual.unready(target);
    if (!unready.isEmpty() && fresh.unready(target).isEmpty() && !question.hadSiblings()) {
      found.add(Discrepancy
          .of(rule, resource, ".pods", "every Pod of " + target + " to be ready, as in a fresh install",
              unready.getFirst().key() + " is not, and stays in " + unready.getFirst().waiting())
          .excused(actual.hasGarbageOf(target) ? UNCOLLECTED : Excuses.ofEdits(question.editedFields())));
    }
    if (children.stream().allMatch(it -> it.excuse().equals(UNEXPLAINED))) {
      status(resource).forEach(it -> found.add(it.excused(excuse)));
    }
    return found;
  }

  /** Why every difference may be meant. */
  private String excuse(ClusterState actual, ResourceState resource, List<Discrepancy> children) {
    if (actual.hasGarbageOf(target)) {
      return UNCOLLECTED;
    }
    if (resource.hasFinished()) {
      return "the resource is a task that has finished";
    }
    Set<String> news = actual.troubles(target);
    news.removeAll(fresh.troubles(target));
    question.previous().ifPresent(before -> news.removeAll(before.troubles(target)));
    boolean says = resource.told() ? !news.isEmpty() : news.stream().anyMatch(it -> it.startsWith(".status"));
    boolean triedAndFailed = !resource.refusal().isEmpty()
        && children.stream().noneMatch(it -> it.excuse().equals(Excuses.CLAIMS));
    boolean stuck = question.previous().filter(before -> before.unready(target).size() > fresh.unready(target).size())
        .isPresent();
    return says && !triedAndFailed && !stuck && !isTruncated(actual)
        ? "its status or an Event says why"
        : Excuses.ofEdits(question.editedFields());
  }

  /** Whether another resource has a child's name, because the two long names were cut to the same length. */
  private boolean isTruncated(ClusterState actual) {
    String name = target.key().name();
    return name.length() > TELLING_PREFIX && fresh.children().keySet().stream().map(it -> actual.children().get(it))
        .anyMatch(child -> child != null && child.name().contains(name.substring(0, TELLING_PREFIX))
            && child.owner().filter(target::isSiblingOf).isPresent());
  }

  private List<Discrepancy> survivors(ClusterState actual) {
    List<Discrepancy> found = new ArrayList<>();
    for (ClusterState before : earlier) {
      before.resource(target).ifPresent(resource -> actual.children().forEach((name, child) -> {
        if (before.children().containsKey(name) && !fresh.children().containsKey(name) && child.forResource()
            && child.owner().isEmpty() && !question.hadSiblings()) {
          found.add(Discrepancy.of(rule, child, "", child + " to go with " + target, "it is still there")
              .excused(Excuses.ofSurvivor(child, resource)));
        }
      }));
    }
    return found;
  }

  private List<Discrepancy> children(ClusterState actual, ResourceState resource) {
    List<Discrepancy> found = new ArrayList<>();
    Collection<String> asked = FlatFields.of("spec", resource.object()).values();
    fresh.children().forEach((name, wanted) -> {
      Child child = actual.children().get(name);
      // Two resources whose specs name one child are their author's mistake.
      if (varying.contains(name) || !wanted.forResource()
          || (question.hadSiblings() && asked.contains(wanted.name()))) {
        return;
      }
      if (child == null) {
        found.add(Discrepancy
            .of(ruleFor(wanted, others.isAnothersAlone(other -> !other.children().containsKey(name))), wanted, "",
                wanted + ", as in a fresh install of the same spec",
                "there is none")
            .excused(wanted.isClaim() ? Excuses.CLAIMS : Excuses.ofTask(wanted)));
      } else {
        found.addAll(fields(name, wanted, child, actual, resource));
      }
    });
    actual.children().forEach((name, child) -> {
      boolean leftOver = earlier.stream().anyMatch(other -> other.children().containsKey(name));
      boolean anothers = child.owner().isPresent() ? !child.isOwnedBy(target) : question.hadSiblings();
      if (!fresh.children().containsKey(name) && !varying.contains(name) && child.forResource() && !anothers
          && !isTheScenarios(child)) {
        found.add(Discrepancy
            .of(ruleFor(child, others.isAnothersAlone(other -> other.children().containsKey(name))), child, "",
                "no " + child + ", as in a fresh install of the same spec", "it is still there")
            .excused(leftOver ? Excuses.ofSurplus(child) : UNEXPLAINED));
      }
    });
    return found;
  }

  /** Whether it is an object of the scenario's that a controller deleted and made anew. */
  private boolean isTheScenarios(Child child) {
    return question.lost().stream().anyMatch(loss -> loss.id().is(ResourceId.of(child.type(), child.object())));
  }

  private List<Discrepancy> fields(String name, Child wanted, Child child, ClusterState actual,
      ResourceState resource) {
    Map<String, String> want = fieldsOf(wanted);
    Map<String, String> have = fieldsOf(child);
    List<String> paths = FlatFields.differing(want, have);
    boolean mayBeShared =
        question.hadSiblings() && (!wanted.isOwnedBy(target) || Metadata.owners(child.object()).size() > 1);
    List<Discrepancy> found = new ArrayList<>();
    for (String path : paths) {
      String value = have.get(path);
      String right = want.get(path);
      // The server's default for the pull policy follows the first image, and then stays.
      if (varying.contains(name + path) || (child.hasGeneratedName() && child.copies() > 1 && !path.equals(COPIES))
          || (path.endsWith("imagePullPolicy") && !resource.object().toString().contains("ullPolicy"))
          || (mayBeShared && (right == null || Isolation.stillHolds(have, path, right)))) {
        continue;
      }
      boolean namesAnother = value != null && right != null && Isolation.namesAnother(target, actual, right, value);
      boolean certain = value == null || namesAnother || (!mayBeShared && followsAnotherSpec(name, path, right, value));
      String excuse = path.equals(COPIES)
          ? Excuses.ofTask(child)
          : Excuses.ofField(child, path, paths, !resource.refusal().isEmpty());
      if (child.kind().equals("Secret") && question.editedFields().isEmpty() && !question.hadSiblings()) {
        excuse = "a password may be kept on purpose";
      }
      String what = path.equals(COPIES) ? "the number of objects like " + child : path.substring(1) + " of " + child;
      boolean isAnothers = others.isAnothersAlone(other -> FlatFields.areSame(path, valueIn(other, name, path), value));
      found.add(Discrepancy.of(ruleFor(child, mayBeShared || namesAnother || isAnothers), child, path,
          what + " to be as in a fresh install of the same spec: " + child.shown(right, value, path),
          child.shown(value, right, path).replace("a secret", right == null ? "a secret" : "another secret"))
          .excused(certain ? excuse : child.isAltered() ? BY_HAND : UNEXPLAINED));
    }
    return found;
  }

  /** Whether the value is one that another spec asks for; or the spec decides the field, and it is none of those. */
  private boolean followsAnotherSpec(String name, String path, @Nullable String right, String value) {
    for (ClusterState other : earlier) {
      String theirs = valueIn(other, name, path);
      if (FlatFields.areSame(path, theirs, value)) {
        return true;
      }
      if (theirs != null && right != null && !FlatFields.areSame(path, theirs, right) && !path.contains(".annotations.")
          && !path.startsWith(".data") && !HASH.matcher(value).matches() && !question.hadSiblings()) {
        return true;
      }
    }
    return false;
  }

  /** A status may tell of the past. So a field counts only if it stayed as another spec, or its trouble, left it. */
  private List<Discrepancy> status(ResourceState resource) {
    Map<String, String> want = statusIn(fresh);
    Map<String, String> have = resource.status();
    Map<String, String> complaints = resource.complaints();
    Map<String, String> before = question.previous().map(this::statusIn).orElse(Map.of());
    List<Discrepancy> found = new ArrayList<>();
    for (String path : FlatFields.differing(want, have)) {
      String value = have.get(path);
      boolean leftOver = earlier.stream().anyMatch(other -> Objects.equals(statusIn(other).get(path), value));
      boolean lingers = complaints.containsKey(path) && Objects.equals(before.get(path), value) && question.wentBack();
      // The words of a condition may be those of its last transition.
      boolean isWording = path.matches(".*]\\.(reason|message)");
      if ((leftOver || lingers) && !isWording && !varying.contains(path) && !RECORDS.matcher(path).find()
          && !question.hadSiblings()) {
        found.add(Discrepancy.of(rule, resource, path, path.substring(1) + " of " + target
            + " to be as in a fresh install of the same spec: " + FlatFields.shown(want.get(path), value),
            FlatFields.shown(value, want.get(path)) + ", as under an earlier spec"));
      }
    }
    return found;
  }
}
