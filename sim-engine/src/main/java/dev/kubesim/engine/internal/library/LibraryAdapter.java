package dev.kubesim.engine.internal.library;

import dev.kubesim.agent.internal.Patch;
import java.util.List;

/**
 * All that the engine knows of one library: which classes are its own, and where it is patched to call the hooks in
 * {@code jvm.guest}. Each class is given by a prefix of its name, and the longest prefix of any adapter decides.
 * None may begin with a package that the build relocates, since that rewrites such strings too.
 */
interface LibraryAdapter {
  /** Classes whose static fields are constants and caches, but for those that are patched. All processes share them. */
  List<String> shared();

  /** Classes that keep what one process has set up, so each needs its own. Their races are not the user's to find. */
  List<String> frameworks();

  /** Classes under one of those prefixes that are applications all the same. */
  default List<String> applications() {
    return List.of();
  }

  /** A patch that names what a release lacks is skipped, and the checks that need it are then not applicable. */
  List<Patch> patches();
}
