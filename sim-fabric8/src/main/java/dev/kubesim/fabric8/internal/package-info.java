/** fabric8's HTTP client interfaces, implemented. Only bytes cross here, never the types of a JSON library. */
@NullMarked
package dev.kubesim.fabric8.internal;

import org.jspecify.annotations.NullMarked;
