package dev.kubesim.engine.scenario;

import java.util.List;

/**
 * A stand-in for a service outside the cluster. Each run makes one, which outlives the controllers' crashes.
 *
 * @param type the interface that controllers call
 * @param className its implementation, which has a constructor without arguments
 * @param replaces methods that give the real client, as {@code Class#method}; each gives the fake instead
 */
public record Fake(String name, String type, String className, List<String> replaces, Origin origin) {}
