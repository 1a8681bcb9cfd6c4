/** Who may do what: RBAC, impersonation, and the reviews that ask about them. */
@NullMarked
package dev.kubesim.apiserver.internal.access;

import org.jspecify.annotations.NullMarked;
