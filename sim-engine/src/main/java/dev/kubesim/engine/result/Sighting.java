package dev.kubesim.engine.result;

import java.io.Serializable;

/** A failure that a second run has confirmed, before it is shrunk. Shrinking may change its figures and names. */
public record Sighting(String check, String expected, String found) implements Serializable {}
