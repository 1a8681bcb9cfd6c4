/** What resources there are and how each behaves. Built-in kinds and custom resources are described alike. */
@NullMarked
package dev.kubesim.apiserver.internal.registry;

import org.jspecify.annotations.NullMarked;
