package dev.kubesim.engine.internal.compare;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A resource that its CRD accepts is served, or its status or an Event says why not. */
public final class Serving {
  /** What no code throws on purpose. */
  private static final Pattern MISTAKE =
      Pattern.compile("NullPointer|ClassCast|IndexOutOfBounds|NoSuchElement|Arithmetic|UnsupportedOperation"
          + "|ConcurrentModification|StackOverflow");
  private static final Pattern EXCEPTION = Pattern.compile("\\w+(Exception|Error)\\b");
  private static final Pattern SOURCE = Pattern.compile("(\\w+)\\.(java|kt|scala):\\d+");
  private static final Pattern REFUSED = Pattern.compile("^(\\w+)\\S* \".*?\" is invalid: \\[?([\\w.]*)");

  private Serving() {}

  /** With {@code mayBeInvalid}, only a programming error is certain. */
  public static List<Discrepancy> judge(ResourceId target, ClusterState state, boolean mayBeInvalid) {
    ResourceState resource = state.resource(target).orElse(null);
    if (resource == null || !resource.isFailing() || resource.told() || !resource.complaints().isEmpty()) {
      return List.of();
    }
    boolean refused = !resource.refusal().isEmpty();
    String problem = refused
        ? "the API server refused a write for it: " + resource.refusal()
        : "its last reconcile failed with " + resource.error();
    boolean certain = !mayBeInvalid || (!refused && MISTAKE.matcher(resource.error()).find());
    return List.of(new Discrepancy(Discrepancy.Rule.SERVED, target.type(), resource.object(), ".status",
        refused ? refusedField(resource.refusal()) : thrown(resource.error()),
        target + " to be served, or its status or an Event to say why not", problem,
        certain ? "" : "the value was made up, and may make no sense"));
  }

  private static String refusedField(String refusal) {
    Matcher parts = REFUSED.matcher(refusal);
    return parts.find() ? parts.group(1) + FlatFields.family("." + parts.group(2)) : "Invalid";
  }

  private static String thrown(String error) {
    Matcher exception = EXCEPTION.matcher(error);
    Matcher source = SOURCE.matcher(error);
    return (exception.find() ? exception.group() : "Error") + (source.find() ? "." + source.group(1) : "");
  }
}
