package dev.kubesim.apiserver.internal.registry;

/** A way in which some kinds depart from the plainest behaviour. */
public enum Trait {
  /** Has a {@code metadata.generation}. */
  GENERATION,
  /** An update of a missing object creates it. */
  CREATE_ON_UPDATE,
  /** An update must give a resourceVersion. */
  NEEDS_VERSION,
  /** A delete answers with the object, not with a {@code Status}. */
  RETURNS_DELETED,
  /** A create may set the status. */
  STATUS_ON_CREATE,
  /** A delete with no policy orphans the dependents. */
  ORPHANS_BY_DEFAULT,
  /** A delete ignores its propagation policy. */
  NO_PROPAGATION,
  /** A finalizer's name need have no domain. */
  ANY_FINALIZER
}
