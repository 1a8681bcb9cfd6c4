/**
 * Immutable JSON trees. They are shared freely between revisions, caches and traces, and keep the JSON library out of
 * every signature, so that it can differ from the user's.
 *
 * <pre>{@code
 * JsonObject pod = Json.parseObject("{\"metadata\": {\"name\": \"a\"}}");
 * JsonObject labelled = pod.withPath(Json.of("shop"), "metadata", "labels", "app");
 * String name = labelled.object("metadata").text("name");
 * }</pre>
 */
@NullMarked
package dev.kubesim.apiserver.json;

import org.jspecify.annotations.NullMarked;
