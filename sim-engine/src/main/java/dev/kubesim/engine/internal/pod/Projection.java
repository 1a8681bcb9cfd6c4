package dev.kubesim.engine.internal.pod;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.process.Unstartable;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files of a volume that the kubelet fills from objects. */
final class Projection {
  /** What admission gives a Pod, to be mounted as its ServiceAccount. */
  static final JsonObject SERVICE_ACCOUNT = Json.parseObject("""
      {"name": "(ServiceAccount)", "projected": {"sources": [
        {"serviceAccountToken": {"path": "token"}},
        {"configMap": {"name": "kube-root-ca.crt"}},
        {"downwardAPI": {"items": [{"path": "namespace", "fieldRef": {"fieldPath": "metadata.namespace"}}]}}]}}""");

  /** Later than any run goes, so that the token need not be renewed. */
  private static final Instant EXPIRY = Instant.parse("2100-01-01T00:00:00Z");

  private final Sources sources;
  private final SortedMap<String, byte[]> files = new TreeMap<>();

  private Projection(Sources sources) {
    this.sources = sources;
  }

  static boolean fills(JsonObject volume) {
    return Stream.of("configMap", "secret", "downwardAPI", "projected").anyMatch(volume::has);
  }

  static SortedMap<String, byte[]> of(JsonObject volume, Sources sources) throws Unstartable {
    Projection projection = new Projection(sources);
    try {
      for (JsonObject source : volume.object("projected").array("sources").plus(volume).objects()) {
        projection.add(source);
      }
    } catch (Unstartable lack) {
      throw new Unstartable("MountVolume.SetUp failed for volume \"" + volume.text("name") + "\" : "
          + lack.getMessage());
    }
    return projection.files;
  }

  static boolean same(Map<String, byte[]> one, Map<String, byte[]> other) {
    return one.size() == other.size()
        && one.entrySet().stream().allMatch(file -> Arrays.equals(file.getValue(), other.get(file.getKey())));
  }

  private void add(JsonObject source) throws Unstartable {
    if (source.has("configMap")) {
      addKeys(Sources.CONFIG_MAP, source.object("configMap"));
    } else if (source.has("secret")) {
      addKeys(Sources.SECRET, source.object("secret"));
    } else if (source.has("serviceAccountToken")) {
      JsonObject token = source.object("serviceAccountToken");
      files.put(token.text("path"), Sources.bytes(token(token.text("audience"))));
    }
    for (JsonObject item : source.object("downwardAPI").array("items").objects()) {
      files.put(item.text("path"), Sources.bytes(sources.downward(item, JsonObject.EMPTY)));
    }
  }

  private void addKeys(ResourceType type, JsonObject reference) throws Unstartable {
    if (reference.array("items").isEmpty()) {
      sources.data(type, reference).ifPresent(data -> files.putAll(data));
    }
    for (JsonObject item : reference.array("items").objects()) {
      sources.value(type, reference, item.text("key")).ifPresent(value -> files.put(item.text("path"), value));
    }
  }

  /** A JSON Web Token with a real one's claims. Nothing checks its signature. */
  private String token(String audience) {
    String issuer = "https://kubernetes.default.svc.cluster.local";
    JsonObject pod = sources.pod();
    String account = pod.object("spec").text("serviceAccountName");
    JsonObject claims = JsonObject.EMPTY.with("aud", JsonArray.of(Json.of(audience.isEmpty() ? issuer : audience)))
        .with("exp", EXPIRY.getEpochSecond()).with("iss", issuer)
        .with("kubernetes.io", JsonObject.EMPTY.with("namespace", Metadata.namespace(pod))
            .with("pod", JsonObject.EMPTY.with("name", Metadata.name(pod)).with("uid", Metadata.uid(pod)))
            .with("serviceaccount", JsonObject.EMPTY.with("name", account)))
        .with("sub", User.serviceAccount(Metadata.namespace(pod), account).name());
    return Stream.of(JsonObject.EMPTY.with("alg", "RS256").toBytes(), claims.toBytes(), Sources.bytes("kubesim"))
        .map(Base64.getUrlEncoder().withoutPadding()::encodeToString).collect(Collectors.joining("."));
  }
}
