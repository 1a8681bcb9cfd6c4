/** The paths that name no object: discovery, OpenAPI, version and health. */
@NullMarked
package dev.kubesim.apiserver.internal.discovery;

import org.jspecify.annotations.NullMarked;
