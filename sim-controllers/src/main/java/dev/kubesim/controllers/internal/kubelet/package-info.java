/** The Nodes, and one kubelet for them all that runs no containers. */
@NullMarked
package dev.kubesim.controllers.internal.kubelet;

import org.jspecify.annotations.NullMarked;
