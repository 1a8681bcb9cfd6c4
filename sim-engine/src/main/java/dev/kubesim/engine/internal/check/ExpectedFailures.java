package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Miss;
import java.util.List;
import java.util.Locale;

/** The objects that a scenario lists under {@code expectFailing}. */
final class ExpectedFailures {
  private final World world;

  ExpectedFailures(World world) {
    this.world = world;
    for (String target : world.scenario().expectFailing()) {
      world.notes().note("expectFailing " + target,
          Miss.warning("\"" + target + "\" is under expectFailing, but never failed"));
    }
  }

  /** Asked of an object that has failed. */
  boolean excuse(String kind, String name) {
    List<String> entries = entriesFor(world, kind, name);
    entries.forEach(entry -> world.notes().note("expectFailing " + entry, Miss.NONE));
    return !entries.isEmpty();
  }

  static boolean lists(World world, Inventory.Item item) {
    return !entriesFor(world, item.type().kind(), Metadata.name(item.object())).isEmpty();
  }

  private static List<String> entriesFor(World world, String kind, String name) {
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
