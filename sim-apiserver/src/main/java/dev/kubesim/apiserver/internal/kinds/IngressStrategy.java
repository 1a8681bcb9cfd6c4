package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.rules.NetworkingRules;
import dev.kubesim.apiserver.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** A new Ingress that names no class gets the newest of the default ones. */
final class IngressStrategy extends PlainStrategy {
  IngressStrategy() {
    super(NetworkingRules::ingress, Trait.GENERATION);
  }

  @Override
  public JsonObject admit(JsonObject ingress, @Nullable JsonObject old, WriteContext context) {
    if (old != null || ingress.object("spec").has("ingressClassName")
        || ingress.object("metadata").object("annotations").has(NetworkingRules.CLASS_ANNOTATION)) {
      return ingress;
    }
    return Defaults.defaultClass(context.stored("networking.k8s.io", "ingressclasses"), "ingressclass")
        .map(name -> ingress.withPath(name, "spec", "ingressClassName")).orElse(ingress);
  }
}
