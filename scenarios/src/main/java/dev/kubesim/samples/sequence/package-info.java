/** An operator that runs a list of images as Jobs, one after another. */
@NullMarked
package dev.kubesim.samples.sequence;

import org.jspecify.annotations.NullMarked;
