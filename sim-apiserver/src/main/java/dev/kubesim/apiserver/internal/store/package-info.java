/** The objects, their recent history and the counter that orders all changes: what etcd is to the real server. */
@NullMarked
package dev.kubesim.apiserver.internal.store;

import org.jspecify.annotations.NullMarked;
