package dev.kubesim.agent.internal;

/**
 * A change to one class. A class, method or field that this version of the library lacks is left alone.
 * Hooks are public static methods, named as {@code package.Class#method}, and take and give {@code Object}.
 */
public sealed interface Patch {
  /** The binary name of the class that it is about. */
  String className();

  /** Calls {@code void hook(receiver, firstArgumentOrNull)} as each instance method of this name begins. */
  record OnEntry(String className, String method, String hook) implements Patch {}

  /** Calls {@code void hook(result)} as each method of this name returns an object. */
  record OnReturn(String className, String method, String hook) implements Patch {}

  /** Calls {@code void hook(exception)} as each method of this name throws an {@link Exception}, which then goes on. */
  record OnThrow(String className, String method, String hook) implements Patch {}

  /** Makes the class call {@code hook(this, receiver, argument)} in place of each {@code receiver.called(argument)}. */
  record Call(String className, String called, String hook) implements Patch {}

  /** Makes each method of this name, whose loop waits without ever blocking, pause for 10 ms at each turn. */
  record BusyWait(String className, String method) implements Patch {}

  /** Makes each method of this name return {@code hook()} and do nothing else. */
  record Result(String className, String method, String hook) implements Patch {}

  /** As {@link Result}, but the hook is given the class that the method returns. */
  record Substitute(String className, String method, String hook) implements Patch {}

  /** Makes the method of this name that takes so many objects return {@code hook(those)}, unless that is null. */
  record ShortCut(String className, String method, int arguments, String hook) implements Patch {}

  /** Makes every shared class call {@code hook(argument)} in place of this static method from an object to another. */
  record Replaced(String className, String method, String hook) implements Patch {}

  /** Keeps the results of a static method from one or more texts to text, which must be a pure function. */
  record Remembered(String className, String method) implements Patch {}

  /**
   * Marks each method of this name as filling a cache that all processes share. Only some runs call it, so the
   * application's code that it reaches neither counts as covered nor lets threads switch.
   */
  record OneTime(String className, String method) implements Patch {}

  /**
   * Lets threads stall at the locks and collections of each shared class whose name begins with this. What those
   * classes do must not depend on what earlier processes have done.
   */
  record Interleaved(String className) implements Patch {}

  /** Makes the class see {@code hook()} whenever it reads this instance field. */
  record FieldValue(String className, String field, String hook) implements Patch {}

  /** Makes the class use {@code hook(instance)} in place of each {@code created} that it makes with no arguments. */
  record Creation(String className, String created, String hook) implements Patch {}

  /**
   * Gives each process its own value of a private static final field in a shared class: a new instance of the class of
   * the shared value, made with no arguments.
   */
  record PerProcess(String className, String field) implements Patch {}
}
