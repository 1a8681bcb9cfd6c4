package dev.kubesim.apiserver.internal.syntax;

/** How much input the server takes. */
public final class InputLimits {
  /** The real server's limit on a request body. */
  public static final int BODY_BYTES = 3 * 1024 * 1024;

  /** The default limit of etcd on one stored value. */
  public static final int OBJECT_BYTES = 1536 * 1024;

  /** An object of this size is within that limit, whatever its record of ownership comes to. */
  public static final int LIGHT_OBJECT_BYTES = OBJECT_BYTES / 16;

  /** Far below the real 10,000, so that every walk over a tree fits an ordinary thread's stack. */
  public static final int DEPTH = 200;

  private InputLimits() {}
}
