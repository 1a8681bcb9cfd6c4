package dev.kubesim.agent.internal.rewrite;

import dev.kubesim.agent.internal.boot.RandomHooks;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.util.List;

/** The changes to the JDK that lead to {@link RandomHooks}. */
public final class RandomRules extends JdkRules {
  public RandomRules() {
    super(RandomHooks.class);
    randomness();
    ordering();
  }

  private void randomness() {
    in("java.util.Random", "<init>()", Redirects.CLOCKS);
    in("java.util.Random", "seedUniquifier", Emit.perProcess("seedUniquifier"));
    in("java.lang.Math", "random", Emit.perProcess("randomNumberGenerator"));
    in("java.lang.StrictMath", "random", Emit.perProcess("randomNumberGenerator"));
    in("java.util.Collections", "shuffle(Ljava/util/List;)", Emit.perProcess("r"));
    in("java.util.SplittableRandom", "<init>()", Emit.perProcess("defaultGen"));
    for (String name : List.of("L32X64MixRandom", "L64X128MixRandom", "L64X128StarStarRandom", "L64X256MixRandom",
        "L64X1024MixRandom", "L128X128MixRandom", "L128X256MixRandom", "L128X1024MixRandom", "Xoroshiro128PlusPlus",
        "Xoshiro256PlusPlus")) {
      in("jdk.internal.random." + name, "<init>()", (code, element) -> {
        String field = element instanceof FieldInstruction read ? read.name().stringValue() : "";
        Emit.perProcess(field).accept(code, element);
      });
    }
    // Each simulated thread is given its seeds as it starts.
    when(CONCURRENT + "ThreadLocalRandom", "localInit", INSIDE, (code, method) -> code.return_());
    in(CONCURRENT + "ThreadLocalRandom", "nextSeed", Redirects.THREAD_IDS);
    divert("java.security.SecureRandom", "nextBytes([B)", INSIDE_PROCESS, "fillRandomly");
    when("java.security.SecureRandom", "generateSeed", INSIDE_PROCESS, (code, method) -> {
      code.iload(1).newarray(TypeKind.BYTE).astore(1);
      intercept(code, "fillRandomly", arguments -> arguments.aload(1));
      code.aload(1).areturn();
    });
  }

  /** Iteration orders that differ from one JVM to the next. */
  private void ordering() {
    // Its result is kept for good, and finding that out for each of a thousand locales is slow.
    unsimulated("sun.util.locale.provider.LocaleProviderAdapter", "toLocaleArray(");
    CodeTransform hashes = Redirects.IDENTITY_HASHES.andThen(Redirects.HASH_CODES);
    everywhere(hashes, "java.util.", "Hashtable", "ImmutableCollections$Set12", "ImmutableCollections$SetN",
        "ImmutableCollections$MapN", "concurrent.ConcurrentHashMap");
    for (String method : List.of("HashMap#hash(", "HashMap$TreeNode#tieBreakOrder", "IdentityHashMap#hash(",
        "WeakHashMap#hash(", "concurrent.ConcurrentHashMap$TreeBin#tieBreakOrder", "Objects#hashCode",
        "Objects#toIdentityString", "Arrays#hashCode([Ljava/lang/Object;)", "AbstractList#hashCode",
        "AbstractSet#hashCode", "ArrayList#hashCodeRange", "ImmutableCollections$AbstractImmutableList#hashCode",
        "KeyValueHolder#hashCode", "AbstractMap$SimpleEntry#hashCode", "AbstractMap$SimpleImmutableEntry#hashCode",
        "TreeMap$Entry#hashCode", "Arrays#deepHashCode", "concurrent.CopyOnWriteArrayList#hashCodeOfRange")) {
      int split = method.indexOf('#');
      in("java.util." + method.substring(0, split), method.substring(split + 1), hashes);
    }
    in("java.lang.Object", "toString", hashes);
    in("java.lang.Enum", "hashCode",
        hashes.andThen(Emit.beforeReturn(code -> hook(code.aload(0), "ofConstant", "(ILjava/lang/Enum;)I"))));
    everywhere((code, element) -> {
      String field = element instanceof FieldInstruction read && read.opcode() == Opcode.GETSTATIC
          ? read.name().stringValue()
          : "";
      switch (field) {
        case "SALT32L" -> hook(code, "salt", "()J");
        case "REVERSE" -> hook(code, "reverses", "()Z");
        default -> code.with(element);
      }
    }, "java.util.ImmutableCollections$", "Set12", "Set12$1", "SetN$SetNIterator", "MapN$MapNIterator");
    in("java.lang.Class", "privateGetDeclaredMethods", (code, element) -> {
      code.with(element);
      if (element instanceof InvokeInstruction call && call.name().equalsString("getDeclaredMethods0")) {
        hook(code, "sorted", "([Ljava/lang/reflect/Method;)[Ljava/lang/reflect/Method;");
      }
    });
  }
}
