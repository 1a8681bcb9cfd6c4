/** The shape of every kind, and the decoding that puts a built-in object into the form that the server keeps. */
@NullMarked
package dev.kubesim.apiserver.internal.schema;

import org.jspecify.annotations.NullMarked;
