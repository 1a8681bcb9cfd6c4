package dev.kubesim.engine.internal.process;

/** An object whose latest event an informer's handler has lost, by throwing {@code error}. */
public record LostEvent(String uid, String error) {}
