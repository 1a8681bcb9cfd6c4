package dev.kubesim.engine.internal.lambda;

import dev.kubesim.engine.internal.lambda.ReachableCode.Field;
import java.lang.classfile.ClassModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds state that a test's author takes to be shared, though the test, its checks and each process of its operator
 * have their own: static fields, system properties and captured objects.
 */
public final class UnsharedState {
  private static final Pattern PROPERTY_READER = Pattern.compile(
      "java/lang/(System\\.getPropert(y|ies)|Boolean\\.getBoolean|Integer\\.getInteger|Long\\.getLong)");
  private static final Pattern OF_EVERY_JVM =
      Pattern.compile("(java|jdk|sun|os|user|file|line|path|native|stdin|stdout|stderr)\\..*");
  private static final String OBSERVE = "; have a check look at the cluster, its requests() or a fake instead";

  private final OwnClasses classes;
  private final ValueShapes shapes;
  private final ClassLoader fresh;

  public UnsharedState(OwnClasses classes) {
    this.classes = classes;
    this.shapes = new ValueShapes(classes);
    this.fresh = classes.fresh();
  }

  /** The system properties that were given to this JVM, and that the code may read. */
  public static SortedMap<String, String> propertiesRead(ReachableCode code) {
    SortedMap<String, String> read = new TreeMap<>();
    if (code.calls.stream().anyMatch(call -> PROPERTY_READER.matcher(call.owner() + "." + call.name()).matches())) {
      for (String name : System.getProperties().stringPropertyNames()) {
        if (!OF_EVERY_JVM.matcher(name).matches() && code.strings.stream().anyMatch(text -> spells(text, name))) {
          read.put(name, System.getProperty(name));
        }
      }
    }
    return read;
  }

  /** In the recipe of a concatenation, U+0001 stands for a value. */
  private static boolean spells(String text, String name) {
    int value = text.indexOf('\1');
    return value > 0 ? name.startsWith(text.substring(0, value)) : text.equals(name);
  }

  public Optional<String> inCheck(ReachableCode check, ReachableCode operator) {
    SortedMap<String, String> properties = propertiesRead(check);
    if (!properties.isEmpty()) {
      return Optional
          .of("this check reads the system property " + properties.firstKey() + ", which the JVM that it runs"
              + " in does not have; read it into a local variable outside the lambda");
    }
    for (Field field : check.read) {
      if (changes(operator, field)) {
        return Optional
            .of("this check reads the static field " + field + ", and the operator changes a copy of its own,"
                + " since each process has its own static fields" + OBSERVE);
      }
      if (differs(field)) {
        return Optional.of("this check reads the static field " + field + ", which has another value in the JVM that it"
            + " runs in, where @BeforeAll and the rest of the test do not run; copy it into a local variable outside"
            + " the lambda");
      }
    }
    Set<Object> ofFactories = Collections.newSetFromMap(new IdentityHashMap<>());
    ofFactories.addAll(operator.captured);
    for (Object value : check.captured) {
      if (shapes.isCollector(value) && ofFactories.contains(value)) {
        return Optional.of("this check and a factory capture one " + value.getClass().getSimpleName()
            + ", and each gets a copy of its own" + OBSERVE);
      }
    }
    return Optional.empty();
  }

  /** Only fields that the test touches are looked at, since reading one initialises its class in this JVM. */
  public Optional<String> inOperator(ReachableCode operator, ReachableCode test) {
    for (Field field : operator.read) {
      boolean isSetting = test.written.contains(field) || (test.read.contains(field) && !changes(operator, field));
      if (isSetting && differs(field)) {
        return Optional.of("the operator reads the static field " + field + ", and does not see what the test has put"
            + " there, since each process starts with static fields of its own; pass the value through a factory's"
            + " local variable, or through args, env or properties");
      }
    }
    return Optional.empty();
  }

  /** Looks at what the calling methods do after the call that runs the simulation. */
  public Optional<String> afterTheRun(List<StackWalker.StackFrame> callers, List<?> roots) {
    ReachableCode sent = ReachableCode.from(classes, roots);
    for (StackWalker.StackFrame caller : callers) {
      List<Instruction> before = new ArrayList<>();
      List<Instruction> after = new ArrayList<>();
      int offset = 0;
      for (Instruction instruction : codeOf(caller)) {
        (offset <= caller.getByteCodeIndex() ? before : after).add(instruction);
        offset += instruction.sizeInBytes();
      }
      Set<Integer> collectors = new HashSet<>();
      roots.forEach(root -> ReachableCode.described(root).ifPresent(it -> collectors.addAll(collectors(it, before))));
      for (Instruction instruction : after) {
        if (instruction instanceof LoadInstruction load && collectors.contains(load.slot())) {
          return Optional.of("the test looks at an object after run(), and a lambda changes only a copy of it, in"
              + " another JVM" + OBSERVE);
        }
        Optional<Field> field = fieldReadBy(instruction).stream().filter(it -> changes(sent, it)).findFirst();
        if (field.isPresent()) {
          return Optional.of("the test reads the static field " + field.get() + " after run(), and the simulation"
              + " changes only a copy of it, in another JVM" + OBSERVE);
        }
      }
    }
    return Optional.empty();
  }

  private Set<Field> fieldReadBy(Instruction instruction) {
    if (instruction instanceof InvokeInstruction call && call.opcode() == Opcode.INVOKESTATIC
        && call.typeSymbol().parameterCount() == 0) {
      return ReachableCode.from(classes, call).read;
    }
    return instruction instanceof FieldInstruction access && access.opcode() == Opcode.GETSTATIC
        ? ReachableCode.fieldOf(classes, access).map(Set::of).orElse(Set.of())
        : Set.of();
  }

  private List<Instruction> codeOf(StackWalker.StackFrame frame) {
    for (MethodModel method : classes.model(OwnClasses.nameOf(frame.getDeclaringClass())).map(ClassModel::methods)
        .orElse(List.of())) {
      if (method.methodName().equalsString(frame.getMethodName())
          && method.methodType().equalsString(frame.getDescriptor())) {
        return OwnClasses.code(method);
      }
    }
    return List.of();
  }

  /** The local variables that a lambda captured collectors from. They are loaded just before it is made. */
  private Set<Integer> collectors(SerializedLambda lambda, List<Instruction> code) {
    Set<Integer> slots = new HashSet<>();
    int count = lambda.getCapturedArgCount();
    for (int i = count; i < code.size(); i++) {
      if (code.get(i) instanceof InvokeDynamicInstruction made && made.bootstrapArgs().stream().anyMatch(
          it -> it instanceof DirectMethodHandleDesc handle
              && handle.methodName().equals(lambda.getImplMethodName()))) {
        for (int n = 0; n < count; n++) {
          if (code.get(i - count + n) instanceof LoadInstruction load && shapes.isCollector(lambda.getCapturedArg(n))) {
            slots.add(load.slot());
          }
        }
      }
    }
    return slots;
  }

  private boolean changes(ReachableCode code, Field field) {
    return code.written.contains(field) || (code.read.contains(field) && shapes.isCollector(valueOf(field, fresh))
        && shapes.isCollector(valueOf(field, classes.loader())));
  }

  private boolean differs(Field field) {
    return !shapes.describe(valueOf(field, classes.loader())).equals(shapes.describe(valueOf(field, fresh)));
  }

  /** Null too if its class cannot be initialised, which the run will report. */
  private static @Nullable Object valueOf(Field field, ClassLoader loader) {
    try {
      java.lang.reflect.Field declared =
          Class.forName(field.owner().replace('/', '.'), true, loader).getDeclaredField(field.name());
      return declared.trySetAccessible() ? declared.get(null) : null;
    } catch (ReflectiveOperationException | LinkageError e) {
      return null;
    }
  }
}
