/** The built-in kinds: their defaults, and the fields that the server sets on them. */
@NullMarked
package dev.kubesim.apiserver.internal.kinds;

import org.jspecify.annotations.NullMarked;
