package dev.kubesim.engine.internal.explain;

import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import java.util.Optional;

/**
 * All that a slice found.
 *
 * @param culprit the write or call of a controller under test that led to the failure, if one did
 * @param aftermath what followed the last change, where the check broke at no write
 */
record Evidence(Witness witness, Clues clues, Optional<Trace.Entry> culprit, Optional<MissingWrite> aftermath) {}
