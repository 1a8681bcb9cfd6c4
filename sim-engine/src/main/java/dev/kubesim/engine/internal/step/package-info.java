/** Takes a scenario's steps, as kubectl, Helm and Argo CD would. */
@NullMarked
package dev.kubesim.engine.internal.step;

import org.jspecify.annotations.NullMarked;
