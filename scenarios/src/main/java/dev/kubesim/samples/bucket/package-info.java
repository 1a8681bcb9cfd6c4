/** An operator that keeps a bucket for each Greeting in a service outside the cluster. */
@NullMarked
package dev.kubesim.samples.bucket;

import org.jspecify.annotations.NullMarked;
