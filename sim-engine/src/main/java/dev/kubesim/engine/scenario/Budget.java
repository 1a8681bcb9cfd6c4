package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.engine.result.Figure;
import java.util.List;
import java.util.stream.Stream;

/**
 * The most that a figure may come to in any one run.
 *
 * @param verb with {@code resource}, which requests count towards {@link Figure#REQUESTS}; {@code *} for any
 */
public record Budget(Figure figure, String verb, String resource, long most, Origin origin) {
  public static final String ANY = "*";

  /** As RBAC spells them. */
  public static final List<String> VERBS =
      Stream.of(RequestTarget.Verb.values()).map(RequestTarget.Verb::label).toList();

  public boolean countsAll() {
    return verb.equals(ANY) && resource.equals(ANY);
  }

  /** What reports call its check. */
  public String name() {
    return "budgets." + figure.label() + (countsAll() ? "" : "[" + verb + " " + resource + "]");
  }
}
