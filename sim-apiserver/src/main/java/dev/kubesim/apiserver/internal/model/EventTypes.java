package dev.kubesim.apiserver.internal.model;

import dev.kubesim.apiserver.ResourceType;
import java.util.List;

/** Two groups serve the same Events. */
public final class EventTypes {
  /** The one that is stored. */
  public static final ResourceType CORE = new ResourceType("", "v1", "Event", "events", true);
  public static final List<String> GROUPS = List.of("", "events.k8s.io");

  private EventTypes() {}

  public static boolean include(ResourceType type) {
    return include(type.group(), type.plural());
  }

  public static boolean include(String group, String plural) {
    return plural.equals(CORE.plural()) && GROUPS.contains(group);
  }
}
