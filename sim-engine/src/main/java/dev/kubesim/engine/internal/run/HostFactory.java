package dev.kubesim.engine.internal.run;

import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Host;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.world.World;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/** Makes a new host for each run of one scenario, whose code it has found and checked once. */
@FunctionalInterface
public interface HostFactory {
  /**
   * Opens the host of one run.
   *
   * @param replicas the run's, to which the host adds those of Pods as the cluster starts them
   * @param findsCallSites whether to note the application's line behind each request, which is slow
   */
  Host open(World world, Network network, List<Replica> replicas, boolean findsCallSites);

  /** Every line of the controllers' own classes that a run could be seen to execute, by source file. */
  default SortedMap<String, BitSet> ownLines() {
    return Collections.emptySortedMap();
  }
}
