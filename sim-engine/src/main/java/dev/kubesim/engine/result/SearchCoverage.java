package dev.kubesim.engine.result;

/**
 * How much a search covered.
 *
 * @param runs all that were made, which may go past the first failure
 * @param counted how many of them the failures are counted among: fewer if shards went past where one search would stop
 * @param aimed how many of them were aimed
 * @param behaviours the distinct requests, calls and watch events of the controllers, each with what came just before
 */
public record SearchCoverage(int runs, int counted, int aimed, int behaviours) {}
