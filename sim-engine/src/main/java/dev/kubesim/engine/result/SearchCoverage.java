package dev.kubesim.engine.result;

/**
 * How much a search covered.
 *
 * @param runs all that were made, which may go past the first failure
 * @param counted how many of them the failures are counted among: fewer if shards went past where one search would stop
 * @param aimed how many of them were aimed, out of {@code aims} plans that could be
 * @param behaviours distinct pairs of things that the controllers did one after the other
 */
public record SearchCoverage(int runs, int counted, int aimed, int aims, int behaviours) {}
