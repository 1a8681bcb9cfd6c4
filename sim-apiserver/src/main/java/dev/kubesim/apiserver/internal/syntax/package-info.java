/** The small text formats of the API: URIs, names, selectors, quantities and times. */
@NullMarked
package dev.kubesim.apiserver.internal.syntax;

import org.jspecify.annotations.NullMarked;
