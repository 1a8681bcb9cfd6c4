/** Workload controllers on the kit, each with one flaw that an invariant must see. */
@NullMarked
package dev.kubesim.mutants;

import org.jspecify.annotations.NullMarked;
