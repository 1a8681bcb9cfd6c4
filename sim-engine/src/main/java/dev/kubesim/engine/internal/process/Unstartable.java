package dev.kubesim.engine.internal.process;

/** A container cannot start, since an object that it refers to is lacking. The message is in the kubelet's words. */
public final class Unstartable extends Exception {
  private static final long serialVersionUID = 1;

  public Unstartable(String message) {
    super(message, null, false, false);
  }
}
