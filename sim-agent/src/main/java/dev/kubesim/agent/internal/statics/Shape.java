package dev.kubesim.agent.internal.statics;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where one application class keeps its per-process state: an array of slots, one for each static field.
 *
 * <p>Enum constants keep their identity across processes, because shared serialisers cache them. A constant that can
 * hold state, as in the enum singleton idiom, has its instance fields in slots too.
 */
public final class Shape {
  /** What the class's static initialiser is renamed to, so that each process can run it. */
  public static final String INITIALISER = "kubesim$initialise";

  /** What a slot holds. */
  public enum Kind {
    STATIC, CONSTANT,
    /** An instance field of enum constants: one slot for each, from the index on. */
    OF_CONSTANT
  }

  /** The place of one field. A primitive is kept in an array of one, which handles and {@code Unsafe} can reach. */
  public record Slot(int classId, int index, Kind kind, boolean isPrimitive) {}

  private final int id;
  private final List<String> supertypes = new ArrayList<>();
  private final Set<String> declared = new HashSet<>();
  private final Map<String, Slot> slots = new HashMap<>();
  private final List<@Nullable Object> defaults = new ArrayList<>();
  private final boolean hasInitialiser;
  private final boolean perProcess;

  Shape(int id, ClassModel model) {
    this.id = id;
    model.interfaces().forEach(type -> supertypes.add(type.asInternalName().replace('/', '.')));
    model.superclass().ifPresent(type -> supertypes.add(type.asInternalName().replace('/', '.')));
    model.fields().forEach(field -> declared.add(field.fieldName().stringValue()));
    hasInitialiser = model.methods().stream().anyMatch(m -> m.methodName().equalsString(ConstantDescs.CLASS_INIT_NAME));

    boolean isEnum = model.flags().has(AccessFlag.ENUM) && supertypes.contains(Enum.class.getName());
    boolean computes = isEnum && model.methods().stream().anyMatch(method -> computes(method, model));
    List<FieldModel> state = model.fields().stream()
        .filter(field -> holdsState(field, isEnum) || (computes && !field.flags().has(AccessFlag.STATIC))).toList();
    boolean plainEnum = isEnum && !computes && state.stream()
        .allMatch(field -> field.flags().has(AccessFlag.ENUM) || field.flags().has(AccessFlag.SYNTHETIC));
    perProcess = (hasInitialiser || !state.isEmpty()) && !plainEnum;
    if (perProcess) {
      int constants = (int) state.stream().filter(field -> field.flags().has(AccessFlag.ENUM)).count();
      state.forEach(field -> addSlots(field, constants));
    }
  }

  /** Whether making an enum's constants asks anything of other classes, such as the environment. */
  private static boolean computes(MethodModel method, ClassModel type) {
    String own = type.thisClass().asInternalName();
    if (!method.methodName().equalsString(ConstantDescs.INIT_NAME)
        && !method.methodName().equalsString(ConstantDescs.CLASS_INIT_NAME)) {
      return false;
    }
    return method.code().stream().flatMap(CodeModel::elementStream).anyMatch(element -> switch (element) {
      case FieldInstruction access -> !access.owner().name().equalsString(own);
      case InvokeInstruction call when call.name().equalsString(ConstantDescs.INIT_NAME) ->
        !call.owner().name().equalsString("java/lang/Enum") && !call.owner().asInternalName().startsWith(own);
      case InvokeInstruction call ->
        !call.name().equalsString("$values") && !call.owner().name().equalsString("java/lang/String");
      default -> false;
    });
  }

  private static boolean holdsState(FieldModel field, boolean ofEnum) {
    boolean isFinal = field.flags().has(AccessFlag.FINAL);
    if (field.flags().has(AccessFlag.STATIC)) {
      return !isFinal || field.findAttribute(Attributes.constantValue()).isEmpty();
    }
    ClassDesc type = field.fieldTypeSymbol();
    return ofEnum && !(isFinal && (type.isPrimitive() || type.equals(ConstantDescs.CD_String)));
  }

  private void addSlots(FieldModel field, int constants) {
    Kind kind = !field.flags().has(AccessFlag.STATIC)
        ? Kind.OF_CONSTANT
        : field.flags().has(AccessFlag.ENUM) ? Kind.CONSTANT : Kind.STATIC;
    slots.put(field.fieldName().stringValue(),
        new Slot(id, defaults.size(), kind, field.fieldTypeSymbol().isPrimitive()));
    for (int i = 0; i < (kind == Kind.OF_CONSTANT ? constants : 1); i++) {
      defaults.add(firstValue(field));
    }
  }

  private static @Nullable Object firstValue(FieldModel field) {
    Object constant =
        field.findAttribute(Attributes.constantValue()).map(value -> value.constant().constantValue()).orElse(null);
    Number number = constant instanceof Number given ? given : 0;
    return switch (field.fieldType().stringValue()) {
      case "Z" -> new boolean[]{number.intValue() != 0};
      case "B" -> new byte[]{number.byteValue()};
      case "C" -> new char[]{(char) number.intValue()};
      case "S" -> new short[]{number.shortValue()};
      case "I" -> new int[]{number.intValue()};
      case "J" -> new long[]{number.longValue()};
      case "F" -> new float[]{number.floatValue()};
      case "D" -> new double[]{number.doubleValue()};
      default -> constant;
    };
  }

  public int id() {
    return id;
  }

  public boolean isPerProcess() {
    return perProcess;
  }

  boolean hasInitialiser() {
    return hasInitialiser;
  }

  /** In the order in which the JVM searches them for a field. */
  List<String> supertypes() {
    return supertypes;
  }

  boolean declares(String field) {
    return declared.contains(field);
  }

  @Nullable
  Slot slot(String field) {
    return slots.get(field);
  }

  @Nullable
  Object[] newSlots() {
    @Nullable
    Object[] fresh = defaults.toArray();
    for (int i = 0; i < fresh.length; i++) {
      Object first = fresh[i];
      if (first != null && first.getClass().isArray()) {
        fresh[i] = Array.newInstance(first.getClass().componentType(), 1);
        System.arraycopy(first, 0, fresh[i], 0, 1);
      }
    }
    return fresh;
  }
}
