/** Jetty, TLS and the kubeconfig. */
@NullMarked
package dev.kubesim.http.internal;

import org.jspecify.annotations.NullMarked;
