package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.internal.fault.Sequel;
import java.util.List;

/**
 * An injection point of one run, with what led to it.
 *
 * @param index its place among the run's injection points
 * @param behaviour a fingerprint of what happened there and just before, which leaves out times and counts
 * @param edges of the controllers' code: those that the run first reached shortly before, or in work that used it
 */
public record Opportunity(int index, InjectionPoint point, Sequel sequel, int behaviour, List<Long> edges) {}
