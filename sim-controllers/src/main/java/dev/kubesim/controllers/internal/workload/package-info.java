/** What the controllers that keep Pods running from a template have in common. */
@NullMarked
package dev.kubesim.controllers.internal.workload;

import org.jspecify.annotations.NullMarked;
