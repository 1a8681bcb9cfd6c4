package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Says which fields a write changed: those that the check compared, and else the most telling. */
final class FieldPhrases {
  private static final int LONGEST_VALUE = 48;
  /** A second field is named only if the two take no more than this. */
  private static final int ROOM = 90;
  private static final Pattern TIME = Pattern.compile("\"\\d{4}-\\d\\d-\\d\\dT[^\"]*\"");

  private final List<Compared> compared;
  private final UnaryOperator<String> mask;

  FieldPhrases(List<Compared> compared, UnaryOperator<String> mask) {
    this.compared = compared;
    this.mask = mask;
  }

  /** Such as {@code spec.replicas 3 -> 5}. */
  String changed(Write write) {
    List<FieldChange> changes = ranked(write);
    if (changes.isEmpty()) {
      return "only its resourceVersion";
    }
    String text = changed(write, changes.getFirst());
    int told = 1;
    if (changes.size() > 1 && !write.isByCluster() && text.length() + changed(write, changes.get(1)).length() <= ROOM
        && (changes.size() == 2
            || rank(write.revision().type(), changes.get(1)) == rank(write.revision().type(), changes.getFirst()))) {
      text += ", " + changed(write, changes.get(told++));
    }
    return text + (told < changes.size() && !write.isByCluster()
        ? ", and " + Phrases.counted(changes.size() - told, "more field")
        : "");
  }

  private List<FieldChange> ranked(Write write) {
    return write.changes().stream().filter(change -> !change.isDerived() || write.changes().size() == 1)
        .sorted(Comparator.comparingInt(change -> rank(write.revision().type(), change))).toList();
  }

  private int rank(ResourceType type, FieldChange change) {
    if (isNamedByTheCheck(type, change)) {
      return 0;
    }
    if (change.path().equals("status.phase")) {
      return 1;
    }
    if (TIME.matcher(String.valueOf(change.after())).matches() || change.path().endsWith("observedGeneration")) {
      return 5;
    }
    return Write.isProgress(change) ? 2 : change.path().startsWith("metadata.") ? 4 : 3;
  }

  private boolean isNamedByTheCheck(ResourceType type, FieldChange change) {
    return compared.stream().anyMatch(it -> !it.fields().contains(Compared.ANY_FIELD) && it.covers(change.path())
        && it.type().sameResource(type));
  }

  private String changed(Write write, FieldChange change) {
    if (change.isReordering()) {
      return change.path() + " in another order";
    }
    if (change.after() == null) {
      return "removes " + change.path();
    }
    if (change.before() == null) {
      return change.path() + " = " + value(write, change.path(), change.after());
    }
    String before = whole(write, change.path(), change.before());
    String after = whole(write, change.path(), change.after());
    // Two long values are shown from just before where they part.
    int parting = Arrays.mismatch(before.toCharArray(), after.toCharArray());
    int from = Math.max(before.length(), after.length()) > LONGEST_VALUE ? Math.max(0, parting - LONGEST_VALUE / 2) : 0;
    return change.path() + " " + excerpt(before, from) + " -> " + excerpt(after, from);
  }

  /** The compared fields of a new object, as {@code  with data.title = "Draft"}; or empty. */
  String made(Write write) {
    List<String> fields = write.changes().stream()
        .filter(
            change -> isNamedByTheCheck(write.revision().type(), change) && !change.isDerived() && !change.isIdentity())
        .map(change -> changed(write, change)).toList();
    return listed(fields);
  }

  private static String listed(List<String> fields) {
    List<String> shown = new ArrayList<>();
    for (String field : fields) {
      if (shown.isEmpty() || String.join(", ", shown).length() + field.length() <= ROOM) {
        shown.add(field);
      }
    }
    return shown.isEmpty()
        ? ""
        : " with " + String.join(", ", shown) + (shown.size() < fields.size() ? " and more" : "");
  }

  /** The fields that a refused request would have changed, as {@code  with spec.replicas = 5}; or empty. */
  String attempted(Write current, Event.Served refused) {
    List<String> fields = FieldChange.sentOver(current.revision().object(), refused).stream()
        .sorted(Comparator.comparingInt(change -> rank(current.revision().type(), change)))
        .map(change -> change.path() + " = " + value(current, change.path(), Objects.requireNonNull(change.after())))
        .toList();
    return listed(fields);
  }

  /** What a read found in the field that a write, which it missed, then changed; or empty. */
  String before(Write missed) {
    return ranked(missed).stream().findFirst().filter(change -> missed.verb() == Write.Verb.UPDATE)
        .map(change -> change.before() == null
            ? ", with no " + change.path()
            : ", with " + change.path() + " = " + value(missed, change.path(), change.before()))
        .orElse("");
  }

  String value(Write write, String path, Json value) {
    return excerpt(whole(write, path, value), 0);
  }

  /** Masked before it is cut, since a part of a secret value may be too short to be known by. */
  private String whole(Write write, String path, Json value) {
    boolean secret = Secrets.isSecret(write.revision().object())
        && (path.startsWith("data") || path.startsWith("stringData") || path.startsWith("metadata.annotations"));
    return secret ? Secrets.MASK : mask.apply(value.toString());
  }

  private static String excerpt(String text, int from) {
    int to = Math.min(text.length(), from + LONGEST_VALUE);
    return (from > 0 ? "..." : "") + text.substring(Math.min(from, to), to) + (to < text.length() ? "..." : "");
  }
}
