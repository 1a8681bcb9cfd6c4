package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.StaticHooks;
import dev.kubesim.agent.internal.statics.ProcessStatics;
import dev.kubesim.agent.internal.statics.Shape;
import dev.kubesim.agent.internal.statics.Shapes;
import dev.kubesim.agent.internal.statics.StaticHandles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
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
    ProcessStatics statics = statics();
    @Nullable
    Object[] slots = statics.slots(classId);
    if (Hooks.inside()) {
      ready = statics.ready();
    }
    return slots;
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
  public MethodHandle accessorByName(MethodHandle real, Class<?> owner, String name) {
    return StaticHandles.accessor(real, Shapes.slot(owner, name, true));
  }

  @Override
  public MethodHandle accessor(MethodHandle real, Field field) {
    return StaticHandles.accessor(real, slot(field));
  }

  @Override
  public VarHandle handleByName(VarHandle real, Class<?> owner, String name) {
    Shape.Slot slot = Shapes.slot(owner, name, true);
    return slot == null ? real : StaticHandles.handle(real, slot, statics(slot.classId()));
  }

  @Override
  public VarHandle handle(VarHandle real, Field field) {
    return handleByName(real, field.getDeclaringClass(), field.getName());
  }

  @Override
  public Object base(Object real, Field field) {
    Shape.Slot slot = slot(field);
    return slot == null ? real : StaticHandles.base(slot, statics(slot.classId()));
  }

  @Override
  public long offset(long real, Field field) {
    Shape.Slot slot = slot(field);
    return slot == null ? real : StaticHandles.offset(slot, field.getType());
  }

  private static Shape.@Nullable Slot slot(Field field) {
    boolean isStatic = Modifier.isStatic(field.getModifiers());
    return isStatic || field.getDeclaringClass().isEnum()
        ? Shapes.slot(field.getDeclaringClass(), field.getName(), isStatic)
        : null;
  }
}
