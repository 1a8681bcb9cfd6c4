package dev.kubesim.agent.internal;

import java.util.List;
import java.util.function.Predicate;

/**
 * What the caller knows of an application's libraries. Each test takes a binary class name.
 *
 * @param shared classes whose static fields all processes share, which saves initialising them at every start
 * @param frameworks classes whose static fields each process has for itself, but that are not under test: threads
 *     switch in them only where they block or wait busily
 * @param inherited classes that come from the caller's own loader, so that both sides can talk through them
 * @param lent classes whose bytes come from the caller's loader, but that link against the application's libraries
 */
public record Libraries(Predicate<String> shared, Predicate<String> frameworks, Predicate<String> inherited,
    Predicate<String> lent, List<Patch> patches) {
  public static final Libraries NONE = new Libraries(_ -> false, _ -> false, _ -> false, _ -> false, List.of());

  /** Whether a class keeps its real static fields. */
  public boolean keepsStatics(String name) {
    return shared.test(name) || inherited.test(name) || lent.test(name);
  }
}
