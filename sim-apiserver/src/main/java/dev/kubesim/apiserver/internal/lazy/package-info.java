/** Values that are worked out only when they are read. */
@NullMarked
package dev.kubesim.apiserver.internal.lazy;

import org.jspecify.annotations.NullMarked;
