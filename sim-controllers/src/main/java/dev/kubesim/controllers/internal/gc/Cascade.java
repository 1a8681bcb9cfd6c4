package dev.kubesim.controllers.internal.gc;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;

/** The two kinds of deletion in which an owner waits, behind a finalizer, for the collector. */
enum Cascade {
  ORPHAN("orphan"), FOREGROUND("foregroundDeletion");

  private final String finalizer;

  Cascade(String finalizer) {
    this.finalizer = finalizer;
  }

  String finalizer() {
    return finalizer;
  }

  boolean isUnderWay(JsonObject object) {
    return Metadata.isBeingDeleted(object) && Metadata.finalizers(object).contains(finalizer);
  }

  static boolean anyUnderWay(JsonObject object) {
    return ORPHAN.isUnderWay(object) || FOREGROUND.isUnderWay(object);
  }
}
