package dev.kubesim.apiserver.admission;

/** Thrown by a hook to refuse a write. The client is told the hook's name and this message. */
public final class AdmissionDenied extends RuntimeException {
  public AdmissionDenied(String message) {
    super(message);
  }
}
