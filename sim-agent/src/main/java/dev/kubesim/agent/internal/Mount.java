package dev.kubesim.agent.internal;

/**
 * Where a process sees a volume. It hides whatever was at that path.
 *
 * @param path an absolute path
 * @param subPath the file or folder of the volume to mount, or empty for all of it. It is looked up as the process
 *     starts, so it does not follow a later {@link Volume#project}. One that does not exist is made as a folder
 */
public record Mount(String path, Volume volume, String subPath, boolean readOnly) {
  public Mount {
    if (!path.startsWith("/")) {
      throw new IllegalArgumentException("a mount's path must be absolute, and \"" + path + "\" is not");
    }
  }

  public static Mount readOnly(String path, Volume volume) {
    return new Mount(path, volume, "", true);
  }

  public static Mount writable(String path, Volume volume) {
    return new Mount(path, volume, "", false);
  }
}
