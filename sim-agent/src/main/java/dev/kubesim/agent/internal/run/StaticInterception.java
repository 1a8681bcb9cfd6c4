package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.StaticHooks;
import dev.kubesim.agent.internal.statics.ProcessStatics;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers {@link StaticHooks} from the running thread's process. */
public final class StaticInterception extends StaticHooks {
  /** For application code that runs outside any process. */
  private final ProcessStatics hostStatics = new ProcessStatics();

  private ProcessStatics statics() {
    return Hooks.inside() ? RunningProcess.current().state().statics() : hostStatics;
  }

  @Override
  public Object own(@Nullable Object shared, String field) {
    return RunningProcess.current().state().own(shared, field);
  }

  @Override
  public @Nullable Object[] statics(int classId) {
    return statics().slots(classId);
  }

  @Override
  public Object canonical(Object constant, int classId) {
    return ProcessStatics.canonicalConstant(constant, classId);
  }

  @Override
  public void initialiseClass(Class<?> type) {
    statics().initialise(type);
  }

  @Override
  public boolean isPerProcess(Field field) {
    return ProcessStatics.isPerProcess(field);
  }

  @Override
  public @Nullable Object readField(Field field, @Nullable Object holder) {
    return statics().read(field, holder);
  }

  @Override
  public void writeField(Field field, @Nullable Object holder, @Nullable Object value) {
    statics().write(field, holder, value);
  }

  @Override
  public VarHandle staticHandle(VarHandle real, Class<?> owner, String name) {
    Optional<VarHandle> own = statics().handle(owner, name);
    // A slot holds a box, which cannot be compared or added to as the number in it can.
    if (own.isPresent() && real.varType().isPrimitive() && Hooks.inside()) {
      ProcessContext.current().unsupported("a VarHandle on the primitive static field " + owner.getName() + "." + name);
    }
    return own.orElse(real);
  }
}
