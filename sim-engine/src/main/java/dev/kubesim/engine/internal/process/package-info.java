/** The controllers under test as processes, whatever runs them. */
@NullMarked
package dev.kubesim.engine.internal.process;

import org.jspecify.annotations.NullMarked;
