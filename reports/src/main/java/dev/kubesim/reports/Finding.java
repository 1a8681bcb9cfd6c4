package dev.kubesim.reports;

import dev.kubesim.engine.result.ScenarioResult;
import java.nio.file.Path;
import java.util.Optional;

/** A scenario's result, and where its failure was saved, if it was. */
public record Finding(ScenarioResult result, Optional<Path> replayFile) {}
