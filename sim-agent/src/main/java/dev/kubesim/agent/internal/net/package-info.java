/** Listening sockets that nobody ever calls, so that a process can open its health port without touching the host. */
@NullMarked
package dev.kubesim.agent.internal.net;

import org.jspecify.annotations.NullMarked;
