package dev.kubesim.agent.guests;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Prints one order that differs from one start of a JVM to the next. */
public final class Orders {
  private static final Map<String, Integer> SETTINGS = Map.of("a", 1, "b", 2, "c", 3, "d", 4, "e", 5);

  private Orders() {}

  enum Tier {
    FREE, BASIC, PLUS, GOLD, STAFF
  }

  /** Stands for a shared library, whose initialiser runs in whichever process comes first. */
  public static final class Library {
    static final Set<String> NAMES = Set.of("a", "b", "c", "d", "e");
    static final List<String> COPIED = new ArrayList<>(NAMES);

    private Library() {}
  }

  private static final class Item {
    private final String name;

    Item(String name) {
      this.name = name;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  public static void main(String[] args) {
    System.out.println(switch (args[0]) {
      case "map" -> SETTINGS.keySet();
      case "pair" -> Set.of("a", "b");
      case "objects" -> new HashSet<>(Stream.of("a", "b", "c", "d", "e").map(Item::new).toList());
      case "enums" -> new HashSet<>(List.of(Tier.values()));
      case "library" -> Library.NAMES;
      case "copied" -> Library.COPIED;
      default -> new HashMap<>(SETTINGS).keySet();
    });
  }
}
