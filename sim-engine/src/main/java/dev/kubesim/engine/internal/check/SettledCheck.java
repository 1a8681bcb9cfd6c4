package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.world.Outcome;
import java.util.Optional;

/** Something that must be so once the cluster has settled. A retry may put it right, so it fails only at the limit. */
@FunctionalInterface
public interface SettledCheck {
  Optional<Outcome.Broken> problem();
}
