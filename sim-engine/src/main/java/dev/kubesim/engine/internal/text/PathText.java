package dev.kubesim.engine.internal.text;

import java.io.File;
import java.nio.file.Path;

/** Reads a class path entry, whose last name may be a star. Windows forbids that in a path, so there it is respelt. */
public final class PathText {
  /** The last name of an entry that stands for the jars in its folder. */
  public static final String STAR = starOn(File.separatorChar);

  private PathText() {}

  /** Throws {@link java.nio.file.InvalidPathException} if the entry is no path for some other reason. */
  public static Path parse(String entry) {
    return Path.of(spell(entry, File.separatorChar));
  }

  static String spell(String entry, char separator) {
    boolean isWildcard = entry.equals("*") || entry.endsWith("/*") || entry.endsWith(separator + "*");
    return isWildcard ? entry.substring(0, entry.length() - 1) + starOn(separator) : entry;
  }

  private static String starOn(char separator) {
    return separator == '\\' ? "＊" : "*";
  }
}
