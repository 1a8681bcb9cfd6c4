/** An operator that also serves a mutating webhook, which turns tracing on in the Deployments that it is shown. */
package dev.kubesim.samples.webhook;
