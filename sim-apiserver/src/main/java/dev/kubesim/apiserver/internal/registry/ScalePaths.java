package dev.kubesim.apiserver.internal.registry;

import java.util.List;

/** Where an object keeps what its {@code Scale} shows. The selector's path may be empty. */
public record ScalePaths(List<String> wanted, List<String> observed, List<String> selector) {}
