/** CronJobs. */
@NullMarked
package dev.kubesim.controllers.internal.cronjob;

import org.jspecify.annotations.NullMarked;
