/** Sample controllers that are written on kubesim's own kit. */
@NullMarked
package dev.kubesim.kitsamples;

import org.jspecify.annotations.NullMarked;
