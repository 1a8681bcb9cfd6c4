/**
 * Keeps a WebApp's Pods at its replica count. The three operators differ in which of their own writes they wait to see
 * in the cache before they count again.
 */
@NullMarked
package dev.kubesim.samples.webapp;

import org.jspecify.annotations.NullMarked;
