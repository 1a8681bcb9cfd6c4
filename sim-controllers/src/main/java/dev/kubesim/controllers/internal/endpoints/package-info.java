/** The addresses behind each Service, as EndpointSlices and as Endpoints. */
@NullMarked
package dev.kubesim.controllers.internal.endpoints;

import org.jspecify.annotations.NullMarked;
