package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Miss;
import java.util.Locale;

/** The objects that a scenario lists under {@code expectFailing}. */
final class ExpectedFailures {
  private final World world;

  ExpectedFailures(World world) {
    this.world = world;
    for (String target : world.scenario().expectFailing()) {
      world.note("expectFailing " + target, Miss.warning("\"" + target + "\" is under expectFailing, but never failed"));
    }
  }

  /** Asked of an object that has failed. */
  boolean excuse(String kind, String name) {
    boolean excused = false;
    for (String target : world.scenario().expectFailing()) {
      String[] parts = target.split("/", 2);
      if (world.server().findType(parts[0]).filter(type -> type.kind().equals(kind)).isPresent()
          && (parts.length == 1 || parts[1].equals(name))) {
        world.note("expectFailing " + target, Miss.NONE);
        excused = true;
      }
    }
    return excused;
  }

  static String howToExpect(String kind, String name) {
    return "If the scenario means it to fail, add expectFailing: [" + kind.toLowerCase(Locale.ROOT) + "/" + name + "].";
  }
}
