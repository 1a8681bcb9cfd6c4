package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.SwitchHooks;
import dev.kubesim.agent.internal.boot.ThreadHooks;
import dev.kubesim.agent.internal.coverage.SourceLines;
import dev.kubesim.runtime.Choices;
import java.lang.classfile.AccessFlags;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.reflect.AccessFlag;
import java.util.Set;

/** Puts a point at which threads may switch before each lock that one method takes, and each call of a collection. */
final class SwitchPoints implements CodeTransform {
  /** In {@code java.util}. A concurrent collection is usually called through one of these interfaces too. */
  private static final Set<String> COLLECTIONS = Set.of("Collection", "SequencedCollection", "List", "ArrayList",
      "LinkedList", "Queue", "Deque", "ArrayDeque", "PriorityQueue", "Set", "SequencedSet", "SortedSet", "NavigableSet",
      "HashSet", "LinkedHashSet", "TreeSet", "Map", "SequencedMap", "SortedMap", "NavigableMap", "HashMap",
      "LinkedHashMap", "TreeMap", "IdentityHashMap", "EnumMap", "EnumSet", "WeakHashMap", "Hashtable", "Vector");
  private static final Set<String> WRITING = Set.of("add", "addAll", "addFirst", "addLast", "clear", "compute",
      "computeIfAbsent", "computeIfPresent", "merge", "offer", "offerFirst", "offerLast", "poll", "pollFirst",
      "pollLast", "pollFirstEntry", "pollLastEntry", "pop", "push", "put", "putAll", "putFirst", "putIfAbsent",
      "putLast", "remove", "removeAll", "removeFirst", "removeIf", "removeLast", "retainAll");
  /** Not {@code size}, {@code isEmpty} or the getters of views, which can give a stale answer but no wrong one. */
  private static final Set<String> READING = Set.of("contains", "containsAll", "containsKey", "containsValue", "first",
      "firstEntry", "firstKey", "forEach", "get", "getFirst", "getLast", "getOrDefault", "indexOf", "iterator", "last",
      "lastEntry", "lastKey", "peek", "peekFirst", "peekLast", "replace", "set", "sort", "stream", "toArray");

  private final MethodModel method;
  private final long place;
  private final int flags;
  private int points;
  private int spare = -1;

  private SwitchPoints(ClassModel type, MethodModel method, int flags) {
    this.method = method;
    this.place = (type.thisClass().asInternalName() + method.methodName().stringValue()
        + method.methodType().stringValue()).hashCode();
    this.flags = flags;
  }

  static SwitchPoints inApplication(ClassModel type, MethodModel method) {
    return new SwitchPoints(type, method, 0);
  }

  /** A patch reports what its method is about to do, so no time may pass in the middle of a {@code patched} one. */
  static SwitchPoints inLibrary(ClassModel type, MethodModel method, boolean patched) {
    return new SwitchPoints(type, method, SwitchHooks.IN_LIBRARY | (patched ? SwitchHooks.GOES_ON : 0));
  }

  /** The points within the body. */
  CodeTransform inBody() {
    CodeModel body = method.code().orElseThrow();
    boolean hasRoom = body instanceof CodeAttribute code && code.codeLength() <= SourceLines.LONGEST_METHOD_BYTES;
    return hasRoom && !(isInLibrary() && mayUseSharedCache(body)) ? this : CodeTransform.ACCEPT_ALL;
  }

  private boolean isInLibrary() {
    return (flags & SwitchHooks.IN_LIBRARY) != 0;
  }

  /** Such a method would reach other points in a JVM's first run than in later ones. */
  private static boolean mayUseSharedCache(CodeModel body) {
    return body.elementStream().anyMatch(element -> element instanceof FieldInstruction read
        && read.opcode() == Opcode.GETSTATIC && read.type().stringValue().startsWith("Ljava/util/"));
  }

  /** Writes the method with {@code change}. A {@code synchronized} one takes its lock itself, after a point. */
  void write(ClassBuilder out, CodeTransform change) {
    if (Emit.isStatic(method) || !method.flags().has(AccessFlag.SYNCHRONIZED)) {
      Emit.transform(out, method, change);
      return;
    }
    int[] monitor = new int[1];
    CodeTransform locking = change.andThen(Emit.around(code -> {
      beforeLock(code);
      monitor[0] = code.allocateLocal(TypeKind.REFERENCE);
      code.aload(0);
      if (!isInLibrary()) {
        Emit.hook(code, ThreadHooks.class, "monitor", "(Ljava/lang/Object;)Ljava/lang/Object;");
      }
      code.dup().astore(monitor[0]).monitorenter();
    }, code -> code.aload(monitor[0]).monitorexit()));
    out.transformMethod(method, (copy, element) -> {
      switch (element) {
        case AccessFlags access -> copy.withFlags(access.flagsMask() & ~ClassFile.ACC_SYNCHRONIZED);
        case CodeModel body -> copy.transformCode(body, locking);
        default -> copy.with(element);
      }
    });
  }

  /** The point before the lock of a {@code synchronized} method. */
  void beforeLock(CodeBuilder code) {
    Emit.hook(code.loadConstant(site(0, flags & ~SwitchHooks.GOES_ON)), SwitchHooks.class, "point", "(I)V");
  }

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeInstruction call && isOfCollection(call) && accessOf(call) != 0) {
      watch(code, call);
      return;
    }
    boolean isPoint = element instanceof InvokeInstruction call
        ? isOfCollection(call) || (isVirtual(call) && call.owner().asInternalName().startsWith("java/util/concurrent/"))
        : element instanceof MonitorInstruction monitor && monitor.opcode() == Opcode.MONITORENTER;
    if (isPoint && (flags & SwitchHooks.GOES_ON) == 0) {
      Emit.hook(code.loadConstant(site(++points, flags)), SwitchHooks.class, "point", "(I)V");
    }
    code.with(element);
  }

  private static boolean isVirtual(InvokeInstruction call) {
    return call.opcode() == Opcode.INVOKEINTERFACE || call.opcode() == Opcode.INVOKEVIRTUAL;
  }

  private static boolean isOfCollection(InvokeInstruction call) {
    String owner = call.owner().asInternalName();
    return isVirtual(call) && owner.startsWith("java/util/")
        && COLLECTIONS.contains(owner.substring("java/util/".length()));
  }

  private static int accessOf(InvokeInstruction call) {
    String name = call.name().stringValue();
    if (WRITING.contains(name)) {
      return SwitchHooks.WRITES;
    }
    return READING.contains(name) ? SwitchHooks.READS : 0;
  }

  /** These methods take up to three arguments, each of one slot, and only ever an object as the third. */
  private void watch(CodeBuilder code, InvokeInstruction call) {
    int site = site(++points, flags | accessOf(call));
    int arguments = call.typeSymbol().parameterCount();
    if (arguments == 3) {
      spare = spare < 0 ? code.allocateLocal(TypeKind.REFERENCE) : spare;
      code.astore(spare);
    }
    switch (arguments) {
      case 0 -> code.dup();
      case 1 -> code.dup2().pop();
      default -> code.dup2_x1().pop2().dup_x2();
    }
    Emit.hook(code.loadConstant(site), SwitchHooks.class, "beforeCall", "(Ljava/lang/Object;I)V");
    if (arguments == 3) {
      code.aload(spare);
    }
    code.with(call);
    if (accessOf(call) == SwitchHooks.WRITES) {
      Emit.hook(code.loadConstant(site), SwitchHooks.class, "afterWrite", "(I)V");
    }
  }

  private int site(int point, int withFlags) {
    return (int) Choices.scramble((place << Integer.SIZE) + point) << SwitchHooks.FLAG_BITS | withFlags;
  }
}
