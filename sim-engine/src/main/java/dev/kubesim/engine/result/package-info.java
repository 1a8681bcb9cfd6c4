/** What a run or a search found, as plain data. */
@NullMarked
package dev.kubesim.engine.result;

import org.jspecify.annotations.NullMarked;
