/** The protobuf encoding, in which kubectl and Helm send some objects. */
@NullMarked
package dev.kubesim.apiserver.internal.protobuf;

import org.jspecify.annotations.NullMarked;
