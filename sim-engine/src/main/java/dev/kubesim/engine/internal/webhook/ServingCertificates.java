package dev.kubesim.engine.internal.webhook;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.http.Certificates;
import dev.kubesim.engine.internal.http.Security;
import dev.kubesim.engine.internal.http.ServerKeys;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Scenario;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * Stands in for what gives a webhook its certificate in a real cluster: cert-manager, and OpenShift's service CA. It
 * issues the Secrets that set-up asks them for, and trusts what their injectors would have put in a {@code caBundle}.
 */
public final class ServingCertificates {
  private static final String GROUP = "cert-manager.io";
  private static final String FROM_CERTIFICATE = GROUP + "/inject-ca-from";
  private static final List<String> INJECTORS = List.of(FROM_CERTIFICATE, GROUP + "/inject-ca-from-secret",
      GROUP + "/inject-apiserver-ca", "service.beta.openshift.io/inject-cabundle");
  private static final String SERVICE_SECRET = "service.beta.openshift.io/serving-cert-secret-name";

  private ServingCertificates() {}

  /** With no bundle a real server trusts only public authorities, and none of those vouches for a Service. */
  static boolean trustsAny(WebhookCall call) {
    return !decoded(call.clientConfig().text("caBundle")).isBlank()
        || INJECTORS.stream().anyMatch(annotations(call.owner())::has);
  }

  /** Whom the API server trusts in this call. An injector overwrites any bundle that was given. */
  static Security trust(Scenario scenario, WebhookCall call) {
    String host = URI.create(call.url()).getHost();
    JsonObject annotations = annotations(call.owner());
    if (INJECTORS.stream().noneMatch(annotations::has)) {
      return new Security.Verified(host, decoded(call.clientConfig().text("caBundle")));
    }
    boolean ours = scenario.setup().stream().map(Manifest::object).anyMatch(object -> isCertificate(object)
        && key(object, Metadata.name(object)).toString().equals(annotations.text(FROM_CERTIFICATE))
        && secret(scenario, key(object, object.object("spec").text("secretName"))).isEmpty());
    return ours ? new Security.Verified(host, "") : Security.UNVERIFIED;
  }

  /**
   * The scenario's set-up with the Secrets that it asks for and does not give, if any controller could mount one.
   * cert-manager's own objects are left out unless their CRDs are there.
   */
  public static List<Manifest> completing(Scenario scenario) {
    if (scenario.controllers().stream().allMatch(controller -> controller.deployment().isEmpty())) {
      return scenario.setup();
    }
    List<Manifest> all = new ArrayList<>();
    for (Manifest manifest : scenario.setup()) {
      JsonObject object = manifest.object();
      if (!object.text("apiVersion").startsWith(GROUP + "/") || isDefined(scenario, object.text("kind"))) {
        all.add(manifest);
      }
      request(object).filter(spec -> secret(scenario, key(object, spec.text("secretName"))).isEmpty())
          .ifPresent(spec -> all.add(new Manifest(issue(scenario, object, spec), manifest.origin())));
    }
    return all;
  }

  private static boolean isDefined(Scenario scenario, String kind) {
    return scenario.setup().stream().map(manifest -> manifest.object().object("spec"))
        .anyMatch(spec -> spec.text("group").equals(GROUP) && spec.object("names").text("kind").equals(kind));
  }

  private static boolean isCertificate(JsonObject object) {
    return object.text("apiVersion").startsWith(GROUP + "/") && object.text("kind").equals("Certificate");
  }

  /** What the object asks for, as the spec of a Certificate. */
  private static Optional<JsonObject> request(JsonObject object) {
    if (object.text("kind").equals("Service") && annotations(object).has(SERVICE_SECRET)) {
      String host = Metadata.name(object) + "." + key(object, "").namespace() + ".svc";
      return Optional.of(JsonObject.EMPTY.with("secretName", annotations(object).text(SERVICE_SECRET)).with("dnsNames",
          JsonArray.ofTexts(List.of(host, host + ".cluster.local"))));
    }
    return Optional.of(object.object("spec")).filter(spec -> isCertificate(object) && spec.has("dnsNames"));
  }

  private static JsonObject issue(Scenario scenario, JsonObject asker, JsonObject spec) {
    String algorithm = switch (spec.object("privateKey").text("algorithm")) {
      case "ECDSA" -> "EC";
      case "Ed25519" -> "Ed25519";
      default -> "RSA";
    };
    ServerKeys keys = ServerKeys.of(algorithm, spec.array("dnsNames").texts());
    JsonObject.Builder data = JsonObject.builder().put("ca.crt", encoded(Certificates.authorityPem()))
        .put("tls.crt", encoded(keys.certificatePem()))
        .put("tls.key", encoded(keys.keyPem(spec.object("privateKey").text("encoding").equals("PKCS8"))));
    for (String type : List.of("pkcs12", "jks")) {
      JsonObject store = spec.object("keystores").object(type);
      String suffix = type.equals("jks") ? ".jks" : ".p12";
      password(scenario, asker, store).filter(_ -> store.flag("create")).ifPresent(password -> data
          .put("keystore" + suffix, Base64.getEncoder().encodeToString(keys.keystore(
              store.has("alias") ? store.text("alias") : type.equals("jks") ? "certificate" : "1", password)))
          .put("truststore" + suffix, Base64.getEncoder().encodeToString(ServerKeys.truststore())));
    }
    ObjectKey key = key(asker, spec.text("secretName"));
    return JsonObject.EMPTY.with("apiVersion", "v1").with("kind", "Secret")
        .with("metadata", JsonObject.EMPTY.with("name", key.name()).with("namespace", key.namespace()))
        .with("type", "kubernetes.io/tls").with("data", data.build());
  }

  private static Optional<String> password(Scenario scenario, JsonObject asker, JsonObject store) {
    if (store.has("password")) {
      return Optional.of(store.text("password"));
    }
    String entry = store.object("passwordSecretRef").text("key");
    return secret(scenario, key(asker, store.object("passwordSecretRef").text("name")))
        .map(secret -> secret.object("stringData").has(entry)
            ? secret.object("stringData").text(entry)
            : decoded(secret.object("data").text(entry)));
  }

  private static Optional<JsonObject> secret(Scenario scenario, ObjectKey key) {
    return scenario.setup().stream().map(Manifest::object)
        .filter(object -> object.text("kind").equals("Secret") && key(object, Metadata.name(object)).equals(key))
        .findFirst();
  }

  /** A name in the namespace that a manifest goes into. */
  private static ObjectKey key(JsonObject neighbour, String name) {
    return new ObjectKey(Metadata.namespace(neighbour).isEmpty() ? "default" : Metadata.namespace(neighbour), name);
  }

  private static JsonObject annotations(JsonObject object) {
    return object.object("metadata").object("annotations");
  }

  private static String encoded(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
  }

  private static String decoded(String base64) {
    return new String(Base64.getMimeDecoder().decode(base64), StandardCharsets.UTF_8);
  }
}
