/**
 * Code that is loaded beside the controller, and links against its fabric8 and Java Operator SDK. The rest of the
 * engine knows these classes only by name.
 */
@NullMarked
package dev.kubesim.engine.internal.jvm.guest;

import org.jspecify.annotations.NullMarked;
