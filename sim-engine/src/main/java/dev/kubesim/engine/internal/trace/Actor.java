package dev.kubesim.engine.internal.trace;

import org.jspecify.annotations.Nullable;

/**
 * One life of a process, or a built-in controller of the cluster.
 *
 * @param controller the name that its replicas share
 * @param name the same in each life of a replica
 * @param number unique in the run
 * @param underTest false for the cluster's own controllers, which faults and checks leave alone
 * @param key made of its name and of how many had that name before, so that one more actor changes no other's
 */
public record Actor(String controller, String name, int number, boolean underTest, long key) {
  // Written out, as the generated ones are slow under the quick JIT.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Actor actor && key == actor.key && number == actor.number && underTest == actor.underTest
        && name.equals(actor.name) && controller.equals(actor.controller);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(key);
  }
}
