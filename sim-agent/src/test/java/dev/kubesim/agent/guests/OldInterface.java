package dev.kubesim.agent.guests;

import java.util.concurrent.atomic.AtomicInteger;

/** Keeps state in a field of an interface, as Netty keeps its allocator. */
public final class OldInterface {
  private OldInterface() {}

  /** The test marks it as compiled for Java 6. */
  public interface Shared {
    AtomicInteger COUNT = new AtomicInteger();
  }

  public static void main(String[] args) {
    System.out.println("count " + Shared.COUNT.incrementAndGet());
  }
}
