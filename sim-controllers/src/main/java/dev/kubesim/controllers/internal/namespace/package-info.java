/** The namespace controller. */
@NullMarked
package dev.kubesim.controllers.internal.namespace;

import org.jspecify.annotations.NullMarked;
