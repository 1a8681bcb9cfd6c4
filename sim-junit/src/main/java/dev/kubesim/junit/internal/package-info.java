/** What the annotations and the builder run on. */
@NullMarked
package dev.kubesim.junit.internal;

import org.jspecify.annotations.NullMarked;
