package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.RandomHooks;
import java.lang.invoke.MethodHandles;

/** Answers {@link RandomHooks} from the running thread's process. */
public final class RandomInterception extends RandomHooks {
  public RandomInterception() throws IllegalAccessException {
    MethodHandles.lookup().ensureInitialized(IterationOrder.class);
    ObjectHeaders.verifyLayout();
    // Hooks in HashMap reach this on any thread, so it must be loaded before the first hook is in place.
    assignHash(RandomInterception.class, true);
  }

  @Override
  public void fillRandomly(byte[] bytes) {
    RunningProcess.current().state().fillRandomly(bytes);
  }

  @Override
  public long orderSalt() {
    return IterationOrder.salt();
  }

  @Override
  public int hashOfConstant(int hash, Enum<?> constant) {
    return IterationOrder.hashOfConstant(hash, constant);
  }

  @Override
  public void assignHash(Object object, boolean evenIfHashCodeIsOverridden) {
    IdentityHashes.assign(object, evenIfHashCodeIsOverridden);
  }
}
