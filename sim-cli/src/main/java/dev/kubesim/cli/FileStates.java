package dev.kubesim.cli;

import dev.kubesim.cli.WatchedFiles.Role;
import dev.kubesim.cli.WatchedFiles.Stamp;
import dev.kubesim.cli.WatchedFiles.Watched;
import dev.kubesim.engine.scenario.CodeChange;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodTransform;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Watched files as they were at one time, in enough detail to say what a warm worker may keep after a change. */
final class FileStates {
  static final FileStates NONE = new FileStates(Map.of(), Map.of());

  /** Digests of a file in a folder of classes. {@code outline} leaves out the bodies of methods. */
  private record Content(String whole, String outline) {}

  private final Map<Watched, Stamp> stamps;
  private final Map<Watched, Content> contents;

  private FileStates(Map<Watched, Stamp> stamps, Map<Watched, Content> contents) {
    this.stamps = stamps;
    this.contents = contents;
  }

  Map<Watched, Stamp> stamps() {
    return stamps;
  }

  /** Reads only the files whose stamps have moved. */
  FileStates updatedTo(Map<Watched, Stamp> now) {
    Map<Watched, Content> read = new HashMap<>();
    now.forEach((watched, stamp) -> {
      if (watched.root().role() == Role.IN_FOLDER) {
        Content known = contents.get(watched);
        read.put(watched, known != null && stamp.equals(stamps.get(watched)) ? known : read(watched, stamp));
      }
    });
    return new FileStates(now, read);
  }

  private static Content read(Watched watched, Stamp stamp) {
    try {
      byte[] bytes = Files.readAllBytes(watched.file());
      return new Content(digest(bytes), digest(watched.isClass() ? withoutBodies(bytes) : bytes));
    } catch (IOException | IllegalArgumentException goneOrHalfWritten) {
      return new Content(stamp.toString(), stamp.toString());
    }
  }

  private static byte[] withoutBodies(byte[] classFile) {
    ClassFile files = ClassFile.of(ClassFile.ConstantPoolSharingOption.NEW_POOL);
    return files.transformClass(files.parse(classFile),
        ClassTransform.transformingMethods(MethodTransform.dropping(CodeModel.class::isInstance)));
  }

  private static String digest(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A build copies its resources before it compiles, whether they have changed or not. That alone is no news. */
  boolean callsForASearchAfter(FileStates earlier) {
    return movedSince(earlier).stream().anyMatch(watched -> watched.isClass() || !hasSameContent(watched, earlier));
  }

  CodeChange changeSince(FileStates earlier) {
    List<String> classNames = new ArrayList<>();
    boolean onlyBodies = true;
    for (Watched watched : movedSince(earlier)) {
      if (watched.root().role() == Role.JAR) {
        return new CodeChange.Jars();
      }
      if (watched.root().role() == Role.IN_FOLDER && !hasSameContent(watched, earlier)) {
        Content now = contents.get(watched);
        Content then = earlier.contents.get(watched);
        onlyBodies &= now != null && then != null && now.outline().equals(then.outline());
        classNames.add(className(watched));
      }
    }
    return onlyBodies
        ? new CodeChange.Bodies(classNames.stream().distinct().sorted().toList())
        : new CodeChange.Folders();
  }

  private static String className(Watched watched) {
    List<String> names = new ArrayList<>();
    watched.root().path().relativize(watched.file()).forEach(name -> names.add(name.toString()));
    return String.join(".", names).replaceFirst("\\.class$", "");
  }

  private boolean hasSameContent(Watched watched, FileStates earlier) {
    Content now = contents.get(watched);
    return now != null && now.equals(earlier.contents.get(watched));
  }

  private Set<Watched> movedSince(FileStates earlier) {
    Set<Watched> moved = new HashSet<>(stamps.keySet());
    moved.addAll(earlier.stamps.keySet());
    moved.removeIf(watched -> stamps.containsKey(watched) && stamps.get(watched).equals(earlier.stamps.get(watched)));
    return moved;
  }
}
