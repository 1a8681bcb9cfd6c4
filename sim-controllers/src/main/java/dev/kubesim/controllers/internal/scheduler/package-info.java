/** The scheduler, which binds Pods to Nodes. */
@NullMarked
package dev.kubesim.controllers.internal.scheduler;

import org.jspecify.annotations.NullMarked;
