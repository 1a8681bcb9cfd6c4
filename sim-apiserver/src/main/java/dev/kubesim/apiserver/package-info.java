/**
 * A Kubernetes API server in memory: a request goes in and a response comes out. It has no threads, sockets or faults.
 *
 * <pre>{@code
 * ApiServer server = ApiServer.create(new EventLoop(), Choices.of(1));
 * server.handle(ApiRequest.post("/api/v1/namespaces/default/configmaps", settings));
 * }</pre>
 */
@NullMarked
package dev.kubesim.apiserver;

import org.jspecify.annotations.NullMarked;
