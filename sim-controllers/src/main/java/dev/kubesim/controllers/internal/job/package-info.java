/** Jobs: running their Pods, counting each exactly once, and removing those whose time to live is over. */
@NullMarked
package dev.kubesim.controllers.internal.job;

import org.jspecify.annotations.NullMarked;
