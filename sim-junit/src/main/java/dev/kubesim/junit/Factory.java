package dev.kubesim.junit;

import java.io.Serializable;
import java.util.function.Supplier;

/** Makes a Java Operator SDK reconciler, each time that a process starts. It runs in another JVM. */
@FunctionalInterface
public interface Factory extends Supplier<Object>, Serializable {}
