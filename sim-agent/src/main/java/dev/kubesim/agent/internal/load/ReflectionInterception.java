package dev.kubesim.agent.internal.load;

import dev.kubesim.agent.internal.boot.ReflectionHooks;
import dev.kubesim.agent.internal.process.Unsimulated;
import dev.kubesim.agent.internal.rewrite.DirectCalls;
import dev.kubesim.runtime.SimulatorBug;
import java.lang.reflect.Executable;
import jdk.internal.access.SharedSecrets;

/** Answers {@link ReflectionHooks}, for the classes that outlive a process. */
public final class ReflectionInterception extends ReflectionHooks {
  /** The JVM's flag for a class that no name finds, and whose frames no stack trace shows. */
  private static final int HIDDEN_CLASS = 0x2;

  /** It is made at the first call, and not once a member is hot, so that a stack trace is the same in every run. */
  @Override
  public Object direct(Object accessor, Executable member) {
    Class<?> owner = member.getDeclaringClass();
    if (!(owner.getClassLoader() instanceof ApplicationLoader loader)) {
      return accessor;
    }
    try {
      return Unsimulated.call(() -> !DirectCalls.covers(member)
          ? accessor
          : SharedSecrets.getJavaLangAccess()
              .defineClass(loader, owner, owner.getName() + "$kubesim$Call", DirectCalls.write(member),
                  owner.getProtectionDomain(), true, HIDDEN_CLASS, null)
              .getConstructor(Object.class, int.class).newInstance(accessor, member.getParameterCount()));
    } catch (ReflectiveOperationException e) {
      throw new SimulatorBug("cannot call " + member + " directly: " + e);
    }
  }
}
