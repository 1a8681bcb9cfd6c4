/** Refusals: the {@code Status} objects that carry them, and the field errors that validation collects. */
@NullMarked
package dev.kubesim.apiserver.internal.status;

import org.jspecify.annotations.NullMarked;
