/** What lies between a controller and the API server. Every request and delivery takes a small seeded time. */
@NullMarked
package dev.kubesim.engine.internal.network;

import org.jspecify.annotations.NullMarked;
