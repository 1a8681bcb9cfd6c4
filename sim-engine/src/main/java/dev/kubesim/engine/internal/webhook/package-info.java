/** The API server's calls to webhooks, and their certificates. */
@NullMarked
package dev.kubesim.engine.internal.webhook;

import org.jspecify.annotations.NullMarked;
