package dev.kubesim.junit.internal;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.entry.TestAudit;
import dev.kubesim.engine.scenario.Lambda;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The code of a test's that one simulation sends to a worker. */
public final class SentCode {
  private final List<TestAudit.Sent> checks = new ArrayList<>();
  private final List<TestAudit.Sent> factories = new ArrayList<>();
  private final List<Class<?>> mains = new ArrayList<>();
  /** For each controller, its factories or its main class. */
  private final List<List<?>> controllers = new ArrayList<>();

  public Lambda check(Serializable assertion) {
    return add(checks, assertion);
  }

  /** Adds a controller, and gives its factories in base64. */
  public List<String> controller(List<? extends Serializable> reconcilers) {
    List<String> copies = reconcilers.stream().map(factory -> add(factories, factory).base64()).toList();
    controllers.add(reconcilers);
    return copies;
  }

  /** Adds a controller. */
  public void main(Class<?> mainClass) {
    mains.add(mainClass);
    controllers.add(List.of(mainClass));
  }

  /** Adds a controller whose code is not the test's. */
  public void jar() {
    controllers.add(List.of());
  }

  private static Lambda add(List<TestAudit.Sent> all, Serializable code) {
    Lambda copy = Lambda.of(code);
    all.add(new TestAudit.Sent(code, copy, TestCode.origin()));
    return copy;
  }

  /** Gives a controller, by its position, those of this JVM's system properties that its code reads. */
  public JsonObject withProperties(int position, JsonObject controller) {
    List<StackWalker.StackFrame> callers = TestCode.callers();
    if (callers.isEmpty() || (controller.has("properties") && !(controller.get("properties") instanceof JsonObject))) {
      return controller;
    }
    JsonObject.Builder properties = JsonObject.builder();
    new TestAudit(callers).propertiesReadBy(controllers.get(position)).forEach(properties::put);
    JsonObject all = properties.putAll(controller.object("properties")).build();
    return all.isEmpty() ? controller : controller.with("properties", all);
  }

  /** Throws {@code BadScenarioException} if some of it would not work in a worker as it seems to. */
  public void audit() {
    List<StackWalker.StackFrame> callers = TestCode.callers();
    if (!callers.isEmpty()) {
      new TestAudit(callers).require(checks, factories, mains, TestCode.origin());
    }
  }
}
