package dev.kubesim.controllers.internal.gc;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Conditions;
import java.util.Optional;

/** Reads CustomResourceDefinitions. */
final class Definitions {
  static final ResourceType TYPE = new ResourceType("apiextensions.k8s.io", "v1", "CustomResourceDefinition",
      "customresourcedefinitions", false);

  private Definitions() {}

  /** The storage version if it is served, since reading that needs no conversion; or else any that is. */
  static Optional<ResourceType> servedBy(JsonObject definition) {
    if (!Conditions.holds(definition.object("status"), "Established")) {
      return Optional.empty();
    }
    JsonObject spec = definition.object("spec");
    JsonObject names = spec.object("names");
    return spec.array("versions").objects().stream().filter(version -> version.flag("served"))
        .reduce((chosen, other) -> other.flag("storage") ? other : chosen)
        .map(version -> new ResourceType(spec.text("group"), version.text("name"), names.text("kind"),
            names.text("plural"), spec.text("scope").equals("Namespaced")));
  }

  static ObjectKey keyFor(ResourceType custom) {
    return new ObjectKey("", custom.plural() + "." + custom.group());
  }
}
