package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Optional;

/**
 * What one rule found.
 *
 * @param object what it is about, of {@code type}
 * @param path the field; empty for the whole object
 * @param subject what equal ones share, such as {@code Service.metadata.labels}
 * @param excuse why it may be meant; empty if it is certainly a bug
 */
public record Discrepancy(Rule rule, ResourceType type, JsonObject object, String path, String subject,
    String expected, String found, String excuse) {

  /** The checks that these rules are reported as. */
  public enum Rule {
    HISTORY("history", "what the controller leaves depends on what came before, and not only on the spec.",
        "work out every child from the spec in each reconcile, and remove what it no longer asks for."),
    ISOLATION("isolation", "two resources of one kind share something that should be each one's own.",
        "put the resource's namespace and name in every name, selector and key that is its own."),
    RESTART("restart-at-rest", "a new process decides otherwise than the old one, though nothing has changed.",
        "watch all that a reconcile reads, and build the same output from the same input."),
    SERVED("served", "the CRD accepts this resource, the controller cannot serve it, and only its log says so.",
        "handle this spec, rule it out in the CRD, or put the error in the status.");

    private final String label;
    private final String cause;
    private final String usualFix;

    Rule(String label, String cause, String usualFix) {
      this.label = label;
      this.cause = cause;
      this.usualFix = usualFix;
    }

    public String label() {
      return label;
    }

    public String cause() {
      return cause;
    }

    public String usualFix() {
      return usualFix;
    }
  }

  static Discrepancy of(Rule rule, Child child, String path, String expected, String found) {
    return new Discrepancy(rule, child.type(), child.object(), path, child.kind() + FlatFields.family(path), expected,
        found, "");
  }

  static Discrepancy of(Rule rule, ResourceState resource, String path, String expected, String found) {
    return new Discrepancy(rule, resource.id().type(), resource.object(), path,
        resource.id().type().kind() + FlatFields.family(path), expected, found, "");
  }

  /** The first excuse stands, and an empty one changes nothing. */
  Discrepancy excused(String why) {
    return excuse.isEmpty() ? new Discrepancy(rule, type, object, path, subject, expected, found, why) : this;
  }

  /** Its field, as far as the map or the list that it is in. */
  public String family() {
    return FlatFields.family(path);
  }

  public boolean isCertain() {
    return excuse.isEmpty();
  }

  public static Optional<Discrepancy> firstCertain(List<Discrepancy> all) {
    return all.stream().filter(Discrepancy::isCertain).findFirst();
  }

  /** It holds no name and no value, so that equal ones are printed once. */
  public String advice() {
    return switch (rule) {
      case HISTORY, ISOLATION -> subject + " can differ from a fresh install of the same spec";
      case RESTART -> "a restart at rest changes " + subject;
      case SERVED -> "a spec that the CRD accepts is not served, and neither the status nor an Event says why ("
          + subject + ")";
    } + "; " + excuse;
  }
}
