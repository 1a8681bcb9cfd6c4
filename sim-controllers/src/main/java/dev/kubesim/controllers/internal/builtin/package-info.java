/** The list of the built-in controllers, and when each starts. */
@NullMarked
package dev.kubesim.controllers.internal.builtin;

import org.jspecify.annotations.NullMarked;
