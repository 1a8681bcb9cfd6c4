package dev.kubesim.engine.internal.explore;

import dev.kubesim.engine.scenario.Step;
import java.util.List;
import java.util.Optional;

/**
 * Some steps of a trial that are kept or dropped together.
 *
 * @param kind empty for steps that only install or judge
 * @param droppable false if later steps count on it
 */
record Variation(Optional<Kind> kind, List<Step> steps, boolean droppable) {
  /** What {@code explore} varies, with what each needs in order to apply. */
  enum Kind {
    SET_FIELD("setField", "a spec with a field"), ADD_FIELD("addField", "an optional field, map or list"),
    REMOVE_FIELD("removeField", "an optional field, map or list"), GO_BACK("goBack", "an edit that may be undone"),
    OTHER_SPEC("otherSpec", "a spec with a field"), RESTART_AT_REST("restartAtRest", ""), RESTART("restart", ""),
    LONG_NAME("longName", "a CRD that allows one"), ODD_NAME("oddName", "a CRD that allows one"),
    NAMESAKE("namesake", "an operator that serves other namespaces"), SIBLING("sibling", "a CRD that allows one"),
    MANY("many", "a CRD that allows them"), DELETE("delete", ""), RECREATE("createAgain", ""),
    DELETE_NAMESPACE("deleteNamespace", "a resource in a namespace that can go"),
    DELETE_CHILD("deleteChild", "a child"), ALTER_CHILD("alterChild", "a child with data, ports or Pods"),
    DELETE_POD("deletePod", "a Pod"), ALTER_INPUT("alterInput", "an object that the operator only reads"),
    LATE_INPUT("lateInput", "an object that the spec names"), ADD_NODE("addNode", "an operator that reads Nodes"),
    DELETE_INPUT("deleteInput", "an object that the spec names"), WHILE_DOWN("whileDown", ""),
    NO_SPEC("noSpec", "a CRD that allows it"), RELABEL("relabel", ""),
    STRANGER("stranger", "a spec with a field"),
    OTHER_WRITER("otherWriter", "a child"), SIDECAR("sidecar", "a Pod"),
    AUTOSCALER("autoscaler", "a spec that asks for one");

    private final String label;
    private final String needs;

    Kind(String label, String needs) {
      this.label = label;
      this.needs = needs;
    }

    String label() {
      return label;
    }

    /** Empty if it always applies. */
    String needs() {
      return needs;
    }
  }
}
