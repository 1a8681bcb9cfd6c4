/**
 * Jobs: running their Pods, counting each exactly once, and removing those whose time to live is over.
 * It follows Kubernetes' {@code pkg/controller/job} and {@code ttlafterfinished}.
 */
@NullMarked
package dev.kubesim.controllers.internal.job;

import org.jspecify.annotations.NullMarked;
