/** An operator that works only if its objects are installed in the right order. */
@NullMarked
package dev.kubesim.samples.certificate;

import org.jspecify.annotations.NullMarked;
