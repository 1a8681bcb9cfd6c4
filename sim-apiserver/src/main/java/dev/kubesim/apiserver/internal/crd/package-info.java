/** Custom resource definitions, and the schemas, pruning, defaults and validation that they give to their objects. */
@NullMarked
package dev.kubesim.apiserver.internal.crd;

import org.jspecify.annotations.NullMarked;
