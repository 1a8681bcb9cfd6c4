/**
 * The addresses behind each Service, as EndpointSlices and as Endpoints.
 * It follows Kubernetes' {@code pkg/controller/endpointslice} and {@code endpoint}.
 */
@NullMarked
package dev.kubesim.controllers.internal.endpoints;

import org.jspecify.annotations.NullMarked;
