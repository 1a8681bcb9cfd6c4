/**
 * Connects a real fabric8 client to the in-memory API server, with no socket in between.
 *
 * <pre>{@code
 * KubernetesClient client = new KubernetesClientBuilder().withHttpClientFactory(new Transport(connection)).build();
 * }</pre>
 */
@NullMarked
package dev.kubesim.fabric8;

import org.jspecify.annotations.NullMarked;
