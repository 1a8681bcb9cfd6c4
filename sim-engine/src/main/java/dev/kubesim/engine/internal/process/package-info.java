/** The controllers under test as processes: loading their code, starting, observing and restarting them. */
@NullMarked
package dev.kubesim.engine.internal.process;

import org.jspecify.annotations.NullMarked;
