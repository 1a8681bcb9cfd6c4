package dev.kubesim.engine.scenario;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * An HTTP API outside the controllers, which one handler answers. Each run makes one, which outlives their crashes.
 *
 * @param host a name in lower case or an IP address; {@code *.} at its start stands for any name that ends in the rest,
 *     and {@code *} alone for any host
 * @param className a {@code com.sun.net.httpserver.HttpHandler}, with a constructor without arguments
 * @param classpath where that class is; if empty, on the first controller's class path
 */
public record HttpService(String host, String className, List<Path> classpath, Origin origin) {
  private static final Pattern HOST = Pattern.compile("\\*|(\\*\\.)?[a-z0-9_-]++(\\.[a-z0-9_-]++)*+");
  private static final int LONGEST_HOST = 253;

  public HttpService {
    host = host.toLowerCase(Locale.ROOT);
    if (host.length() > LONGEST_HOST || !HOST.matcher(host).matches()) {
      throw new BadScenarioException(origin, "\"host\" must be a name such as api.example.test, or an IPv4 address,"
          + " with no scheme, port or path: a service answers http and https on every port");
    }
  }

  public boolean answers(String name) {
    return host.startsWith("*") ? name.endsWith(host.substring(1)) : name.equals(host);
  }
}
