/** The server's own logic, as the controllers and the engine borrow it. */
@NullMarked
package dev.kubesim.apiserver.internal.shared;

import org.jspecify.annotations.NullMarked;
