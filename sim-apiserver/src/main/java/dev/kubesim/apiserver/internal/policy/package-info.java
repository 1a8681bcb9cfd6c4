/** What a Namespace's LimitRanges and ResourceQuotas do to other writes. */
@NullMarked
package dev.kubesim.apiserver.internal.policy;

import org.jspecify.annotations.NullMarked;
