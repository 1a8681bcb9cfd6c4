package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.Json;
import java.net.URI;
import java.net.URISyntaxException;

/** Checks the {@code clientConfig} of an admission or a conversion webhook. */
public final class ClientConfigRules {
  private ClientConfigRules() {}

  public static void validate(ValidatedField client) {
    if (client.has("url") == client.has("service")) {
      client.required("exactly one of url or service is required");
    } else if (client.has("url")) {
      url(client.at("url"));
    } else {
      ValidatedField service = client.at("service");
      service.at("name").require();
      service.at("namespace").require();
      if (service.has("port")) {
        service.at("port").between(1, 65_535);
      }
      ValidatedField path = service.at("path");
      if (!path.isEmpty() && !path.text().equals("/")) {
        if (!path.text().startsWith("/")) {
          path.invalid("must start with a '/'");
        }
        for (String segment : path.text().replaceAll("^/|/$", "").split("/", -1)) {
          NameRules.dnsSubdomain(segment)
              .forEach(problem -> path.invalid("segment " + Json.of(segment) + ": " + problem));
        }
      }
    }
  }

  private static void url(ValidatedField url) {
    try {
      URI parsed = new URI(url.text());
      if (!"https".equals(parsed.getScheme())) {
        url.invalid("'https' is the only allowed URL scheme; desired format: https://host[/path]");
      }
      if (parsed.getHost() == null) {
        url.invalid("host must be specified; desired format: https://host[/path]");
      }
      if (parsed.getRawUserInfo() != null || parsed.getRawFragment() != null || parsed.getRawQuery() != null) {
        url.invalid("user information, fragments and query parameters are not permitted in the URL");
      }
    } catch (URISyntaxException e) {
      url.required("url must be a valid URL: " + e.getMessage() + "; desired format: https://host[/path]");
    }
  }
}
