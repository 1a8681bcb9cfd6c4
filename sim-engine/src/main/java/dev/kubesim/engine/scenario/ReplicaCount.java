package dev.kubesim.engine.scenario;

import java.util.List;

/**
 * Where a kind with no scale subresource keeps its replica count.
 *
 * @param path field names from the object's root, such as {@code spec}, {@code size}
 */
public record ReplicaCount(String kind, List<String> path, Origin origin) {}
