package dev.kubesim.agent.internal;

/** Hears what becomes of one process. */
public interface ProcessListener {
  /** It wrote a line to standard output or standard error. */
  void logged(String line);

  /** Its main thread threw. It exits next. */
  void mainFailed(Throwable cause);

  /** Another of its threads threw, and it has set no handler for that. It goes on without the thread. */
  default void threadFailed(String thread, Throwable cause) {}

  /** Called on the writer's thread, once for each pair of calls, and only for a process under test. */
  default void raced(DataRace race) {}

  /** It tried to start another program, and was told that there is none of that name. */
  default void lackedProgram(String program) {}

  /** It ended by itself. Not called when it is killed. */
  void exited(int status);

  /** It did something that cannot be simulated, so nothing that follows can be trusted. */
  void unsupported(String what, String stack);

  /** One of its threads keeps running without ever blocking. */
  void spinning(String thread, String stack);
}
