/** The StatefulSet controller. */
@NullMarked
package dev.kubesim.controllers.internal.statefulset;

import org.jspecify.annotations.NullMarked;
