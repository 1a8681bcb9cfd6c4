/** Arbitraries for jqwik properties that drive a simulation. They need jqwik on the class path. */
@NullMarked
package dev.kubesim.junit.jqwik;

import org.jspecify.annotations.NullMarked;
