/** What the engine knows of the libraries that controllers use. */
@NullMarked
package dev.kubesim.engine.internal.library;

import org.jspecify.annotations.NullMarked;
