/** HTTP/1.1, WebSocket and TLS over a {@code ByteStream}, on the event loop. Nothing here knows of Kubernetes. */
@NullMarked
package dev.kubesim.engine.internal.http;

import org.jspecify.annotations.NullMarked;
