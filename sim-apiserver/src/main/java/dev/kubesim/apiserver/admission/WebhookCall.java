package dev.kubesim.apiserver.admission;

import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;

/**
 * A review that the server wants posted to a webhook.
 *
 * @param name the webhook's, or for a conversion the CRD's
 * @param owner the webhook configuration or the CRD that names it
 * @param clientConfig where it is, and whom to trust there
 * @param about what is asked, in a few words, such as {@code CREATE Pod default/web}
 * @param optional whether the request goes on if the call fails
 */
public record WebhookCall(Purpose purpose, String name, JsonObject owner, JsonObject clientConfig, Duration timeout,
    JsonObject review, String about, boolean optional) {
  /** Why the server calls. */
  public enum Purpose {
    MUTATION, VALIDATION, CONVERSION,
    /** A conversion that no client waits for: the server keeps each object in every version that it serves. */
    CACHING
  }

  /** The address as the real server's messages give it. */
  public String url() {
    JsonObject service = clientConfig.object("service");
    String address = clientConfig.has("url")
        ? clientConfig.text("url")
        : "https://" + service.text("name") + "." + service.text("namespace") + ".svc:" + service.integer("port", 443)
            + (service.text("path").isEmpty() ? "/" : service.text("path"));
    return address + "?timeout=" + timeout.toSeconds() + "s";
  }
}
