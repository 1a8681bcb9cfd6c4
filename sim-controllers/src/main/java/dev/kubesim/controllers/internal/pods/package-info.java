/** What several controllers need to know about Pods. */
@NullMarked
package dev.kubesim.controllers.internal.pods;

import org.jspecify.annotations.NullMarked;
