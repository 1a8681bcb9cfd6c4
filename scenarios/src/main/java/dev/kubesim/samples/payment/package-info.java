/** An operator that calls a payment provider's HTTP API, and a stand-in for that API. */
@NullMarked
package dev.kubesim.samples.payment;

import org.jspecify.annotations.NullMarked;
