/** The verbs of the API, the same for every resource. */
@NullMarked
package dev.kubesim.apiserver.internal.rest;

import org.jspecify.annotations.NullMarked;
