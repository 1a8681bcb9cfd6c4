package dev.kubesim.engine.internal.pod;

/** A container cannot start, since an object that it refers to is lacking. The message is in the kubelet's words. */
public final class Unstartable extends Exception {
  private static final long serialVersionUID = 1;

  Unstartable(String message) {
    super(message, null, false, false);
  }
}
