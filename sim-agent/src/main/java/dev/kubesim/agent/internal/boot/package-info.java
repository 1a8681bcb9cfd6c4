/** The two classes that rewritten code calls. They live in the boot loader, so they may use nothing but the JDK. */
@NullMarked
package dev.kubesim.agent.internal.boot;

import org.jspecify.annotations.NullMarked;
