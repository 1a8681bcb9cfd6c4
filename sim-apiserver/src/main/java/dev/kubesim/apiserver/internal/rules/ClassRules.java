package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks the classes that Ingresses and Pods name, and requests to a signer. */
public final class ClassRules {
  private static final Pattern REQUEST =
      Pattern.compile("-----BEGIN CERTIFICATE REQUEST-----\\s+MI[A-Za-z0-9+/=\\s]+-----END CERTIFICATE REQUEST-----");
  private static final String[] USAGES = {"signing", "digital signature", "content commitment", "key encipherment",
      "key agreement", "data encipherment", "cert sign", "crl sign", "encipher only", "decipher only", "any",
      "server auth", "client auth", "code signing", "email protection", "s/mime", "ipsec end system", "ipsec tunnel",
      "ipsec user", "timestamping", "ocsp signing", "microsoft sgc", "netscape sgc"};
  private static final int SHORTEST_LIFE_SECONDS = 600;

  private ClassRules() {}

  static List<String> domainPath(String path) {
    int slash = path.indexOf('/');
    return slash > 0 && slash < path.length() - 1
        ? NameRules.dnsSubdomain(path.substring(0, slash))
        : List.of("must be a domain-prefixed path (such as \"acme.io/foo\")");
  }

  public static void ingress(ValidatedField ingressClass) {
    ValidatedField spec = ingressClass.at("spec");
    spec.at("controller").require(ClassRules::domainPath);
    spec.at("controller").immutable();
    ValidatedField parameters = spec.at("parameters");
    if (parameters.isPresent()) {
      List.of("kind", "name").forEach(name -> parameters.at(name).require(NameRules::pathSegment));
      parameters.at("apiGroup").checkIfPresent(NameRules::dnsSubdomain);
      parameters.at("scope").oneOf("Cluster", "Namespace");
      if (parameters.at("scope").text().equals("Namespace")) {
        parameters.at("namespace").require(NameRules::dnsLabel);
      } else if (parameters.has("namespace")) {
        parameters.at("namespace").forbidden("`parameters.scope` is set to 'Cluster'");
      }
    }
  }

  public static void runtime(ValidatedField runtimeClass) {
    runtimeClass.at("handler").check(NameRules::dnsLabel);
    runtimeClass.at("handler").immutable();
    MetadataRules.labels(runtimeClass.at("scheduling").at("nodeSelector"));
    // The real server files these under paths of its own.
    ValidatedField tolerations = runtimeClass.at("scheduling").at("tolerations");
    tolerations.at("tolerations").holding(tolerations.value()).items().forEach(PlacementRules::toleration);
    ValidatedField overhead = runtimeClass.at("overhead");
    ContainerRules
        .resources(overhead.holding(JsonObject.EMPTY.withOptional("limits", overhead.at("podFixed").value())));
  }

  public static void signingRequest(ValidatedField request) {
    ValidatedField spec = request.at("spec");
    String pem = new String(Base64.getDecoder().decode(spec.at("request").text()), StandardCharsets.UTF_8);
    if (!REQUEST.matcher(pem).find()) {
      spec.at("request").invalid("PEM block type must be CERTIFICATE REQUEST");
    }
    spec.at("signerName").require(name -> name.matches("[^/]+\\.[^/]+/[^/]+")
        ? domainPath(name)
        : List.of("must be a fully qualified domain and path of the form 'example.com/signer-name'"));
    spec.at("usages").require();
    Set<String> seen = new HashSet<>();
    for (ValidatedField usage : spec.at("usages").items()) {
      usage.oneOf(USAGES);
      usage.unique(seen);
    }
    if (spec.has("expirationSeconds") && spec.at("expirationSeconds").integer() < SHORTEST_LIFE_SECONDS) {
      spec.at("expirationSeconds").invalid("may not specify a duration less than 600 seconds (10 minutes)");
    }
  }
}
