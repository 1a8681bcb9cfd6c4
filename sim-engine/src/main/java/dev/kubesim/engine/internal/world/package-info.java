/** What every part of one run shares. */
@NullMarked
package dev.kubesim.engine.internal.world;

import org.jspecify.annotations.NullMarked;
