/**
 * What rewritten code calls, one class for each topic. They live in the boot loader, so they may use nothing but the
 * JDK. A static method stands in for one of the JDK's, and does what that does on a thread outside a simulation. An
 * abstract method asks the simulation, and runs on a simulated thread unless it says otherwise.
 */
@NullMarked
package dev.kubesim.agent.internal.boot;

import org.jspecify.annotations.NullMarked;
