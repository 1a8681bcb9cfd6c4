/**
 * Results as people and programs read them.
 *
 * <pre>{@code
 * System.out.print(ConsoleReport.of(new Finding(result, Map.of())));
 * }</pre>
 */
@NullMarked
package dev.kubesim.reports.internal;

import org.jspecify.annotations.NullMarked;
