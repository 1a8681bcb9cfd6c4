package dev.kubesim.agent.internal.boot;

import java.lang.reflect.InvocationTargetException;
import jdk.internal.reflect.ConstructorAccessor;
import jdk.internal.reflect.MethodAccessor;
import jdk.internal.vm.annotation.Hidden;
import org.jspecify.annotations.Nullable;

/**
 * Calls one method or constructor as compiled code would. The JDK goes through a chain of method handles, which no JIT
 * can see through, since they are not constants.
 */
public abstract class DirectCall implements MethodAccessor, ConstructorAccessor {
  /** What {@link #call} gives for a receiver or an argument that needs converting or refusing. */
  public static final Object UNFIT = new Object();

  private final Object general;
  private final int arity;

  /** {@code general} is the JDK's accessor, which is left everything but the plain case. */
  protected DirectCall(Object general, int arity) {
    this.general = general;
    this.arity = arity;
  }

  protected abstract @Nullable Object call(@Nullable Object receiver, @Nullable Object argument);

  @Hidden
  private @Nullable Object tryCall(@Nullable Object receiver, Object @Nullable [] arguments)
      throws InvocationTargetException {
    if ((arguments == null ? 0 : arguments.length) != arity) {
      return UNFIT;
    }
    try {
      return call(receiver, arguments == null || arity == 0 ? null : arguments[0]);
    } catch (Throwable thrown) {
      throw new InvocationTargetException(thrown);
    }
  }

  @Override
  public final @Nullable Object invoke(@Nullable Object receiver, Object @Nullable [] arguments)
      throws InvocationTargetException {
    Object result = tryCall(receiver, arguments);
    return result == UNFIT ? ((MethodAccessor) general).invoke(receiver, arguments) : result;
  }

  @Override
  public final @Nullable Object invoke(@Nullable Object receiver, Object @Nullable [] arguments, Class<?> caller)
      throws InvocationTargetException {
    return invoke(receiver, arguments);
  }

  @Override
  public final @Nullable Object newInstance(Object @Nullable [] arguments)
      throws InstantiationException, InvocationTargetException {
    Object result = tryCall(null, arguments);
    return result == UNFIT ? ((ConstructorAccessor) general).newInstance(arguments) : result;
  }
}
