/** What becomes of a Node that fails or leaves, and of its Pods. */
@NullMarked
package dev.kubesim.controllers.internal.node;

import org.jspecify.annotations.NullMarked;
