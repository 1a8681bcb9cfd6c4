/** The Pod around a controller's process: its environment, volumes, probes and Deployment. */
@NullMarked
package dev.kubesim.engine.internal.pod;

import org.jspecify.annotations.NullMarked;
