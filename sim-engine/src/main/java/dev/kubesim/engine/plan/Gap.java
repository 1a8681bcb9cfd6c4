package dev.kubesim.engine.plan;

import java.io.Serializable;
import java.time.Duration;

/**
 * The wait before a step. It ends at whichever comes first.
 *
 * @param longest the most time to wait
 * @param beforeRequest the step goes just ahead of this request from the controllers, counted from 1; 0 for none
 */
public record Gap(Duration longest, int beforeRequest) implements Serializable {}
