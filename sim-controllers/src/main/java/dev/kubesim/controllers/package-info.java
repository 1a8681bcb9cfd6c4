/**
 * Kubernetes' own controllers, as callbacks on the event loop. Each has its own connection and lagging caches.
 */
@NullMarked
package dev.kubesim.controllers;

import org.jspecify.annotations.NullMarked;
