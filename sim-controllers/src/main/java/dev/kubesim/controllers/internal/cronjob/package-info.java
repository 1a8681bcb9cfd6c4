/**
 * CronJobs.
 * It follows Kubernetes' {@code pkg/controller/cronjob}.
 */
@NullMarked
package dev.kubesim.controllers.internal.cronjob;

import org.jspecify.annotations.NullMarked;
