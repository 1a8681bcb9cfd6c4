package dev.kubesim.agent.guests;

/** Asks for its process id, and has a class that asks as it is initialised. */
public final class Pids {
  private Pids() {}

  public static void main(String[] args) {
    System.out.println(ProcessHandle.current().pid() + " " + Library.PID);
  }

  /** A test makes it shared. */
  public static final class Library {
    static final long PID = ProcessHandle.current().pid();

    private Library() {}
  }
}
