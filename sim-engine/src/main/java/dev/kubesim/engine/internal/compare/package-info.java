/**
 * Rules that compare one state of a cluster at rest with another: with a fresh install, or with itself after a restart.
 * Each says whether a difference is certainly a bug, or may be meant.
 */
@NullMarked
package dev.kubesim.engine.internal.compare;

import org.jspecify.annotations.NullMarked;
