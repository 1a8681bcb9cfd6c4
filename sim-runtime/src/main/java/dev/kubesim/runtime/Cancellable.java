package dev.kubesim.runtime;

/** Something pending that can be called off. Cancelling twice, or too late, does nothing. */
@FunctionalInterface
public interface Cancellable {
  void cancel();
}
