package dev.kubesim.agent.guests;

import java.net.URL;
import java.net.URLClassLoader;

/** Asks for its process id, and has a class that asks as it is initialised. */
public final class Pids {
  /** Runs the program in a loader of its own. */
  public static final class Launcher {
    private Launcher() {}

    public static void main(String[] args) throws ReflectiveOperationException {
      URL[] classes = {Pids.class.getProtectionDomain().getCodeSource().getLocation()};
      new URLClassLoader(classes, null).loadClass(Pids.class.getName()).getMethod("main", String[].class).invoke(null,
          (Object) args);
    }
  }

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
