package dev.kubesim.apiserver.json;

/** The input is not the JSON that was asked for. */
public final class MalformedJsonException extends RuntimeException {
  MalformedJsonException(String message) {
    super(message);
  }
}
