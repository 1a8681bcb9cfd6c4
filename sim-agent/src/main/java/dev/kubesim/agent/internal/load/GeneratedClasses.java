package dev.kubesim.agent.internal.load;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.process.ProcessContext;
import dev.kubesim.agent.internal.process.Unsimulated;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.DoubleEntry;
import java.lang.classfile.constantpool.LongEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.constantpool.MethodTypeEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The classes that processes have made up and defined in the application's loader, such as a framework's proxies. Each
 * is defined once. But a process sees only those that it has defined itself, so that every start does the same work.
 */
final class GeneratedClasses {
  private static final int BYTES_BEFORE_POOL = 10;

  private final ApplicationLoader loader;
  /** By name, and then by the bytes that were given. */
  private final Map<String, Map<ByteBuffer, Class<?>>> defined = new ConcurrentHashMap<>();

  GeneratedClasses(ApplicationLoader loader) {
    this.loader = loader;
  }

  Class<?> define(String name, byte[] bytes, @Nullable ProtectionDomain domain) {
    Map<String, Class<?>> own = own();
    if (own.containsKey(name)) {
      throw new LinkageError("attempted duplicate class definition for " + name);
    }
    Class<?> type = Unsimulated.call(() -> {
      Map<ByteBuffer, Class<?>> versions = defined.getOrDefault(name, new HashMap<>());
      Class<?> version = versions.get(ByteBuffer.wrap(bytes));
      if (version == null) {
        // A loader has room for one class of a name, and another process may have given it other code.
        String free = versions.isEmpty() ? name : name + "$$" + versions.size();
        version = loader.define(free, loader.rewriter().rewrite(free, renamed(bytes, name, free)),
            domain == null ? null : domain.getCodeSource());
        versions.put(ByteBuffer.wrap(bytes), version);
        defined.put(name, versions);
      }
      return version;
    });
    own.put(name, type);
    return type;
  }

  Class<?> visible(Class<?> found) throws ClassNotFoundException {
    if (!Hooks.inside() || !defined.containsKey(found.getName())) {
      return found;
    }
    Class<?> own = own().get(found.getName());
    if (own == null) {
      throw new ClassNotFoundException(found.getName());
    }
    return own;
  }

  private static Map<String, Class<?>> own() {
    return ProcessContext.current().topic(Own.class, _ -> new Own(new HashMap<>())).byName();
  }

  /** The JDK has no public way to rename a class, so this edits the names in its constant pool. */
  private static byte[] renamed(byte[] bytes, String from, String to) {
    if (from.equals(to)) {
      return bytes;
    }
    String pattern = "(?<=^|L)" + Pattern.quote(from.replace('.', '/')) + "(?=$|[;<])";
    String replacement = Matcher.quoteReplacement(to.replace('.', '/'));
    ByteArrayOutputStream result = new ByteArrayOutputStream();
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        DataOutputStream out = new DataOutputStream(result)) {
      out.write(in.readNBytes(BYTES_BEFORE_POOL));
      for (PoolEntry entry : ClassFile.of().parse(bytes).constantPool()) {
        out.write(in.read());
        switch (entry) {
          case Utf8Entry _ -> out.writeUTF(in.readUTF().replaceAll(pattern, replacement));
          case LongEntry _,DoubleEntry _ -> out.writeLong(in.readLong());
          case MethodHandleEntry _ -> out.write(in.readNBytes(3));
          case ClassEntry _,StringEntry _,MethodTypeEntry _ -> out.writeShort(in.readShort());
          default -> out.writeInt(in.readInt());
        }
      }
      in.transferTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return result.toByteArray();
  }

  private record Own(Map<String, Class<?>> byName) {}
}
