package dev.kubesim.controllers.internal.namespace;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.UserAgents;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Result;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** What Kubernetes keeps in each Namespace: the default ServiceAccount, and the ConfigMap with its root certificate. */
public final class NamespaceDefaults {
  public static final ResourceType SERVICE_ACCOUNT =
      new ResourceType("", "v1", "ServiceAccount", "serviceaccounts", true);
  public static final String ACCOUNT_AGENT = UserAgents.controllerManager("service-account-controller");

  private static final ResourceType CONFIG_MAP = new ResourceType("", "v1", "ConfigMap", "configmaps", true);
  private static final List<String> INITIAL = List.of("default", "kube-node-lease", "kube-public", "kube-system");
  private static final JsonObject ACCOUNT = Json.parseObject("""
      {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}}""");
  private static final JsonObject ROOT_CERTIFICATE = Json.parseObject("""
      {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "kube-root-ca.crt"}, "data": {"ca.crt": ""}}""");

  private NamespaceDefaults() {}

  /** Whether it is none of the Namespaces that a cluster starts with. */
  public static boolean isAdded(JsonObject namespace) {
    return !INITIAL.contains(Metadata.name(namespace));
  }

  /** Gives the first Namespaces their accounts, so that the controller can sleep. */
  public static void registerAccounts(ApiServer server) {
    for (String namespace : INITIAL) {
      if (server.object(SERVICE_ACCOUNT, new ObjectKey(namespace, Metadata.name(ACCOUNT))).isEmpty()) {
        server.handle(UserAgents.sign(ApiRequest.post(SERVICE_ACCOUNT.path(namespace), ACCOUNT), ACCOUNT_AGENT));
      }
    }
  }

  public static void keepDefaultAccounts(Manager manager) {
    keep(manager, SERVICE_ACCOUNT, ACCOUNT, namespace -> true);
  }

  /** The first Namespaces are left without, so that a test in {@code default} counts only its own ConfigMaps. */
  public static void publishRootCertificate(Manager manager) {
    keep(manager, CONFIG_MAP, ROOT_CERTIFICATE, NamespaceDefaults::isAdded);
  }

  private static void keep(Manager manager, ResourceType type, JsonObject object, Predicate<JsonObject> wanted) {
    String name = Metadata.name(object);
    Informer namespaces = manager.informer(NamespaceController.TYPE);
    Informer objects = manager.informer(type, Informer.Options.DEFAULT.withFieldSelector("metadata.name=" + name));
    Controller<ObjectKey> controller = new Controller<>(manager, 1, namespaces.store()::get, (key, reconcile) -> {
      reconcile.cacheRead(objects);
      JsonObject namespace = reconcile.subject();
      if (Metadata.isBeingDeleted(namespace) || !wanted.test(namespace)
          || objects.store().get(new ObjectKey(key.name(), name)) != null) {
        reconcile.finish(Result.DONE);
        return;
      }
      // An object that comes and goes between two lists is never seen, so it asks again until the cache shows one.
      reconcile.client().send(ApiRequest.post(type.path(key.name()), object),
          reply -> reconcile.finish(reply.okOrGone() || reply.conflict() || reply.hasCause("NamespaceTerminating")
              ? new Result.RequeueAfter(Duration.ofMinutes(1))
              : Result.FAILED));
    });
    namespaces.store().onChange(change -> controller.enqueue(change.key()));
    objects.store().onChange(change -> controller.enqueue(new ObjectKey("", change.key().namespace())));
    controller.startAfter(List.of(namespaces, objects));
  }
}
