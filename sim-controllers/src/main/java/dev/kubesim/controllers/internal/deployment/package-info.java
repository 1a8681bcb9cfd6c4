/** The Deployment controller. */
@NullMarked
package dev.kubesim.controllers.internal.deployment;

import org.jspecify.annotations.NullMarked;
