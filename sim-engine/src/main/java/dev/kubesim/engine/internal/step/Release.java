package dev.kubesim.engine.internal.step;

import dev.kubesim.engine.scenario.Manifest;
import java.util.List;

/** A set of manifests that has been installed together. */
interface Release {
  /** The first call installs, and later ones upgrade. */
  void moveTo(Session session, List<Manifest> manifests);

  void uninstall(Session session);
}
