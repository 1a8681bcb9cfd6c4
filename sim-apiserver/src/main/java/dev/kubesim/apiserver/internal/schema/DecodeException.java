package dev.kubesim.apiserver.internal.schema;

/** A value has no place in the type that it was sent for. Which status that earns depends on the verb. */
public final class DecodeException extends RuntimeException {
  public DecodeException(String message) {
    super(message, null, false, false);
  }
}
