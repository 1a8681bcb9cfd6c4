/**
 * A correct operator that shows a bug in its library. Java Operator SDK 5.3.2 drops every event that is older than the
 * operator's own status patch, and so misses a spec edit made just before that patch (java-operator-sdk issue 3398).
 */
@NullMarked
package dev.kubesim.samples.greeting;

import org.jspecify.annotations.NullMarked;
