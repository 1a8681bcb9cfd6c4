package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Miss;
import java.util.List;
import java.util.Locale;

/** The objects that a scenario lists under {@code expectFailing}. It warns of those that never failed. */
final class ExpectedFailures implements Checker {
  private final WorldView world;
  private final Notes notes;

  ExpectedFailures(WorldView world, Notes notes) {
    this.world = world;
    this.notes = notes;
  }

  @Override
  public Scope scope() {
    return Scope.of().needing(Sight.USERS_CONTROLLER);
  }

  @Override
  public void afterRun(Outcome outcome) {
    for (String target : world.scenario().expectFailing()) {
      notes.note("expectFailing " + target,
          Miss.warning("\"" + target + "\" is under expectFailing, but never failed"));
    }
  }

  /** Asked of an object that has failed. */
  boolean excuse(String kind, String name) {
    List<String> entries = entriesFor(kind, name);
    entries.forEach(entry -> notes.note("expectFailing " + entry, Miss.NONE));
    return !entries.isEmpty();
  }

  boolean lists(Inventory.Item item) {
    return !entriesFor(item.type().kind(), Metadata.name(item.object())).isEmpty();
  }

  private List<String> entriesFor(String kind, String name) {
    return world.scenario().expectFailing().stream().filter(entry -> {
      String[] parts = entry.split("/", 2);
      return world.server().findType(parts[0]).filter(type -> type.kind().equals(kind)).isPresent()
          && (parts.length == 1 || parts[1].equals(name));
    }).toList();
  }

  static String howToExpect(String kind, String name) {
    return "If the scenario means it to fail, add expectFailing: [" + kind.toLowerCase(Locale.ROOT) + "/" + name + "].";
  }
}
