/** The tables that {@code kubectl get} prints. */
@NullMarked
package dev.kubesim.apiserver.internal.table;

import org.jspecify.annotations.NullMarked;
