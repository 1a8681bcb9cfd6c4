package dev.kubesim.engine.internal.service;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.network.Link;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Work;

/** A call of a fake or a service on its way there and back, with the faults that can strike it. */
abstract class RemoteCall<T> {
  private final Link link;
  private final Network network;
  private final Work work;
  private final FakeProcess callee;
  private final String name;
  private Interference.CallFate fate = Interference.CallFate.USUAL;

  RemoteCall(Link link, Work work, FakeProcess callee, String name) {
    this.link = link;
    this.network = link.network();
    this.work = work;
    this.callee = callee;
    this.name = name;
  }

  /** Runs in the callee's process, and leads to {@link #served}. */
  abstract void invoke();

  abstract void answer(T result);

  /** Tells the caller of a fault, which struck after the call's effect or else before it. */
  abstract void fail(boolean tookEffect);

  final void send() {
    if (link.isUp()) {
      network.carry(link.arrivalNanos(), this::land);
    }
  }

  private void land() {
    if (link.isCutOff()) {
      return;
    }
    if (link.isUp()) {
      fate = network.interference().fateOfCall(link.actor(), name);
    }
    switch (fate.outcome()) {
      case FAILS_BEFORE -> reply(() -> fail(false));
      case ANSWERED, FAILS_AFTER -> {
        Runnable done = network.occupy();
        callee.post(() -> {
          invoke();
          done.run();
        });
      }
      case VANISHES -> {
        // Its caller has died or been cut off.
      }
    }
  }

  /** The call has had its effect. */
  final void served(Event.Called event, T result) {
    network.carry(link.world().nanos(), () -> {
      link.world().trace().add(event);
      network.interference().beforeReply(link.actor());
      reply(fate.outcome() == Interference.CallOutcome.ANSWERED ? () -> answer(result) : () -> fail(true));
    });
  }

  private void reply(Runnable telling) {
    network.carry(link.arrivalNanos() + fate.delay().toNanos(), () -> {
      if (link.isUp()) {
        link.causes().replied(work);
        telling.run();
        network.interference().afterReply(link.actor());
      }
    });
  }
}
