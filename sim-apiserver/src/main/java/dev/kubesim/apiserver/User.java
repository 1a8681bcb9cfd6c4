package dev.kubesim.apiserver;

import java.util.List;
import java.util.stream.Stream;

/** Who makes a request. Members of {@code system:masters} may do anything; everyone else needs RBAC rules. */
public record User(String name, List<String> groups) {
  /** Whoever has not asked to be somebody else. */
  public static final User ADMIN = named("admin", "system:masters");

  private static final String AUTHENTICATED = "system:authenticated";

  public User {
    groups = List.copyOf(groups);
  }

  /** An authenticated user in these groups. */
  public static User named(String name, String... groups) {
    return new User(name, Stream.concat(Stream.of(groups), Stream.of(AUTHENTICATED)).distinct().toList());
  }

  /** The user that a ServiceAccount's token stands for, with its groups. */
  public static User serviceAccount(String namespace, String name) {
    return named("system:serviceaccount:" + namespace + ":" + name, "system:serviceaccounts",
        "system:serviceaccounts:" + namespace);
  }
}
