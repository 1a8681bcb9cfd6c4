/** The status of ResourceQuotas. */
@NullMarked
package dev.kubesim.controllers.internal.quota;

import org.jspecify.annotations.NullMarked;
