package dev.kubesim.agent.guests;

/** Waits busily for another thread, as a ring buffer's consumer does. */
public final class Spinner {
  private static volatile boolean published;

  private Spinner() {}

  public static void main(String[] args) {
    new Thread(() -> published = true).start();
    long turns = 0;
    while (!published) {
      turns++;
    }
    System.out.println(turns > 0);
  }
}
