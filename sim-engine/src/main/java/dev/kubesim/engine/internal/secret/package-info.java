/**
 * Keeps Secrets' values and credentials out of all that kubesim prints and saves.
 *
 * <p>A value may be binary, so it is held as a <i>byte string</i>: a {@code String} with one character for each byte.
 */
@NullMarked
package dev.kubesim.engine.internal.secret;

import org.jspecify.annotations.NullMarked;
