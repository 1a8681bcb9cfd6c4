/** The three kinds of patch that need no record of who owns what. */
@NullMarked
package dev.kubesim.apiserver.internal.patch;

import org.jspecify.annotations.NullMarked;
