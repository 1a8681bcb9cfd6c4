/** Validation of metadata and of the built-in kinds. Paths and reasons are those that the real server reports. */
@NullMarked
package dev.kubesim.apiserver.internal.rules;

import org.jspecify.annotations.NullMarked;
