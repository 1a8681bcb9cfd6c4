/** Records as JSON, for what one process of a release tells another. */
@NullMarked
package dev.kubesim.engine.internal.json;

import org.jspecify.annotations.NullMarked;
