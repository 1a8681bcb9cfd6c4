package dev.kubesim.engine.internal.jvm.guest;

import dev.kubesim.engine.Fakes;

/** What a method that a fake replaces is patched to call. */
public final class FakeHooks {
  private FakeHooks() {}

  public static Object fake(Object type) {
    return Fakes.get((Class<?>) type);
  }
}
