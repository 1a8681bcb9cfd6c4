/** The protocol of webhooks: which writes one wants to see, what it is sent, and what its reply means. */
@NullMarked
package dev.kubesim.apiserver.internal.webhook;

import org.jspecify.annotations.NullMarked;
