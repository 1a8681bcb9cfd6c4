/** Facts about objects that the server shares with the controllers and the engine. */
@NullMarked
package dev.kubesim.apiserver.internal.model;

import org.jspecify.annotations.NullMarked;
