/** Server-side apply, and the record in {@code metadata.managedFields} of who owns which field. */
@NullMarked
package dev.kubesim.apiserver.internal.fields;

import org.jspecify.annotations.NullMarked;
