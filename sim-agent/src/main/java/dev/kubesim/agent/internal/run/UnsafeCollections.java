package dev.kubesim.agent.internal.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The JDK's collections that must not be used while another thread adds to them or removes from them. */
final class UnsafeCollections {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long ITSELF = -1;
  /** By class, where an object keeps its collection. A subclass may lock for itself, and so is not among them. */
  private static final Map<String, Long> OFFSETS = new HashMap<>();

  static {
    for (Class<?> type : List.of(HashMap.class, LinkedHashMap.class, TreeMap.class, IdentityHashMap.class,
        HashSet.class, LinkedHashSet.class, TreeSet.class, ArrayList.class, LinkedList.class, ArrayDeque.class,
        PriorityQueue.class)) {
      OFFSETS.put(type.getName(), ITSELF);
    }
    for (Map<String, String> map : List.<Map<String, String>>of(new HashMap<>(), new LinkedHashMap<>(),
        new TreeMap<>())) {
      addView(map.keySet(), map instanceof TreeMap ? "m" : "this$0");
      addView(map.values(), "this$0");
      addView(map.entrySet(), "this$0");
    }
    long inCollection = UNSAFE.objectFieldOffset(Collections.unmodifiableCollection(List.of()).getClass(), "c");
    @SuppressWarnings("JdkObsolete") // Its view has a class of its own.
    List<String> withoutRandomAccess = new LinkedList<>();
    for (Collection<?> view : List.of(Collections.unmodifiableCollection(new ArrayList<>()),
        Collections.unmodifiableList(new ArrayList<>()), Collections.unmodifiableList(withoutRandomAccess),
        Collections.unmodifiableSet(new HashSet<>()), Collections.unmodifiableMap(new HashMap<>()).entrySet())) {
      OFFSETS.put(view.getClass().getName(), inCollection);
    }
    addView(Collections.unmodifiableMap(new HashMap<>()), "m");
  }

  private UnsafeCollections() {}

  private static void addView(Object view, String field) {
    OFFSETS.put(view.getClass().getName(), UNSAFE.objectFieldOffset(view.getClass(), field));
  }

  /** Such a collection, if {@code object} is one or is a view of one. */
  static @Nullable Object behind(@Nullable Object object) {
    Long offset = object == null ? null : OFFSETS.get(object.getClass().getName());
    if (offset == null) {
      return null;
    }
    return offset == ITSELF ? object : behind(UNSAFE.getReference(object, offset));
  }

  static int sizeOf(Object collection) {
    return collection instanceof Map<?, ?> map ? map.size() : ((Collection<?>) collection).size();
  }
}
