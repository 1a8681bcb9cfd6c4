/**
 * Issues one invoice for each Order, with plain fabric8, its own threads and leader election. The two controllers
 * differ in where they record that an Order has been billed.
 */
@NullMarked
package dev.kubesim.samples.billing;

import org.jspecify.annotations.NullMarked;
