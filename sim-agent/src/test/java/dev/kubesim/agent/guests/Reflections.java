package dev.kubesim.agent.guests;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Calls a bean by reflection, rightly and wrongly, and says how each call went. */
public final class Reflections {
  private Reflections() {}

  /** What a serialiser fills. */
  public static class Bean {
    private CharSequence name = "unset";

    public CharSequence getName() {
      return name;
    }

    public void setName(CharSequence other) {
      name = other;
    }

    public Bean setTitle(String title) {
      throw new IllegalArgumentException(title);
    }

    public long getSize() {
      return 1L << 40;
    }

    public boolean isCalledDirectly() {
      return new Throwable().getStackTrace()[1].getClassName().endsWith(".DirectCall");
    }

    public String getCaller() {
      return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass().getSimpleName();
    }
  }

  /** Overrides a getter. */
  public static final class Child extends Bean {
    @Override
    public long getSize() {
      return 2;
    }
  }

  /** Cannot be made. */
  public static final class Refusing {
    public Refusing() {
      throw new IllegalStateException("no");
    }
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    System.out.println(Bean.class.getMethod("isCalledDirectly").invoke(new Bean()));
    outcomes().forEach(System.out::println);
  }

  public static List<String> outcomes() throws ReflectiveOperationException {
    Bean bean = Bean.class.getConstructor().newInstance();
    Method get = Bean.class.getMethod("getName");
    Method set = Bean.class.getMethod("setName", CharSequence.class);
    Method size = Bean.class.getMethod("getSize");
    List<Callable<Object>> calls = List.of(() -> get.invoke(bean), () -> set.invoke(bean, "shop"),
        () -> get.invoke(bean, (Object[]) null), () -> set.invoke(bean, (Object) null), () -> get.invoke(bean),
        () -> size.invoke(bean), () -> size.invoke(new Child()), () -> Bean.class.getMethod("getCaller").invoke(bean),
        () -> set.invoke(bean, 5), () -> set.invoke(bean), () -> get.invoke(bean, "more"), () -> get.invoke("other"),
        () -> get.invoke(null), () -> Bean.class.getMethod("setTitle", String.class).invoke(bean, "refused"),
        () -> Bean.class.getConstructor().newInstance("more"), () -> Refusing.class.getConstructor().newInstance());
    List<String> outcomes = new ArrayList<>();
    for (Callable<Object> call : calls) {
      try {
        outcomes.add(String.valueOf(call.call()));
      } catch (InvocationTargetException e) {
        outcomes.add("threw " + e.getCause());
      } catch (Exception e) {
        outcomes.add("refused with " + e.getClass());
      }
    }
    return outcomes;
  }
}
