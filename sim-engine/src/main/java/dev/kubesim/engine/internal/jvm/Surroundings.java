package dev.kubesim.engine.internal.jvm;

import dev.kubesim.agent.internal.Machine;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.service.FakeServices;
import dev.kubesim.engine.internal.service.Sockets;
import dev.kubesim.engine.internal.world.World;

/**
 * What every JVM process of one run is connected to.
 *
 * @param findsCallSites whether to note the application's line behind each request, which is slow
 */
record Surroundings(World world, Machine machine, Network network, Sockets sockets, FakeServices fakes,
    boolean findsCallSites) {}
