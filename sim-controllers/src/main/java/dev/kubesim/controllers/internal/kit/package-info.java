/** Parts that the built-in controllers share, beyond the public kit. */
@NullMarked
package dev.kubesim.controllers.internal.kit;

import org.jspecify.annotations.NullMarked;
