/**
 * Java callbacks in the place of admission and conversion webhooks. They run inside the request, so they must not send
 * requests of their own.
 *
 * <pre>{@code
 * server.hooks().validating("replicas.example.com", request -> {
 *   if (request.object().object("spec").integer("replicas", 0) > 10) {
 *     throw new AdmissionDenied("at most 10 replicas");
 *   }
 * });
 * }</pre>
 */
@NullMarked
package dev.kubesim.apiserver.admission;

import org.jspecify.annotations.NullMarked;
