/** Makes a plan's faults happen. */
@NullMarked
package dev.kubesim.engine.internal.fault;

import org.jspecify.annotations.NullMarked;
