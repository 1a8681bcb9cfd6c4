package dev.kubesim.samples.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;

/** The argument that turns tracing on in a Deployment's first container. */
final class Tracing {
  private static final String ARGUMENTS = "/spec/template/spec/containers/0/args";
  private static final String FLAG = "--tracing";

  private Tracing() {}

  static boolean isOn(JsonNode deployment) {
    return deployment.at(ARGUMENTS).valueStream().anyMatch(argument -> argument.asText().equals(FLAG));
  }

  /** Makes the response patch the flag in, after any other arguments. */
  static void turnOn(JsonNode deployment, ObjectNode response) {
    ArrayNode patch = JsonNodeFactory.instance.arrayNode();
    ArrayNode arguments = patch.addObject().put("op", "add").put("path", ARGUMENTS).putArray("value");
    deployment.at(ARGUMENTS).forEach(arguments::add);
    arguments.add(FLAG);
    response.put("patchType", "JSONPatch").put("patch", patch.toString().getBytes(StandardCharsets.UTF_8));
  }
}
