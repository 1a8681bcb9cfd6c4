/**
 * The API server on a loopback port, for kubectl, Helm and any other client. Objects live in memory only.
 *
 * <pre>{@code
 * try (HttpCluster cluster = HttpCluster.start(HttpCluster.Options.writing(Path.of("kubeconfig")))) {
 *   new ProcessBuilder("kubectl", "--kubeconfig", "kubeconfig", "get", "namespaces").inheritIO().start().waitFor();
 * }
 * }</pre>
 */
@NullMarked
package dev.kubesim.http.internal;

import org.jspecify.annotations.NullMarked;
