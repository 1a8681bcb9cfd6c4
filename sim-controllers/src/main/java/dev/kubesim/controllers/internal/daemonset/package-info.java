/** The DaemonSet controller. */
@NullMarked
package dev.kubesim.controllers.internal.daemonset;

import org.jspecify.annotations.NullMarked;
