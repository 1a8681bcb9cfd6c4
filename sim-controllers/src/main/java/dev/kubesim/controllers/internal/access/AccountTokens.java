package dev.kubesim.controllers.internal.access;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.namespace.NamespaceDefaults;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.List;

/** Fills in each Secret that asks for a ServiceAccount's token, and deletes it if there is no such account. */
public final class AccountTokens {
  public static final ResourceType SECRET = new ResourceType("", "v1", "Secret", "secrets", true);
  private static final String TYPE = "kubernetes.io/service-account-token";
  private static final String ANNOTATION = "kubernetes.io/service-account.";
  private static final long TEN_YEARS_SECONDS = 10L * 365 * 24 * 3600;

  private AccountTokens() {}

  public static boolean asksForOne(JsonObject secret) {
    return secret.text("type").equals(TYPE);
  }

  public static void start(Manager manager) {
    Informer secrets = manager.informer(SECRET, Informer.Options.DEFAULT.withFieldSelector("type=" + TYPE));
    Informer accounts = manager.informer(NamespaceDefaults.SERVICE_ACCOUNT);
    Controller<ObjectKey> controller =
        new Controller<>(manager, 1, secrets.store()::get, (key, reconcile) -> sync(reconcile));
    secrets.store().onChange(change -> controller.enqueue(change.key()));
    accounts.store().onChange(change -> secrets.store().list().stream()
        .filter(secret -> accountOf(secret).equals(change.key())).forEach(it -> controller.enqueue(ObjectKey.of(it))));
    controller.startAfter(List.of(secrets, accounts));
  }

  private static JsonObject annotations(JsonObject secret) {
    return secret.object("metadata").object("annotations");
  }

  private static ObjectKey accountOf(JsonObject secret) {
    return new ObjectKey(Metadata.namespace(secret), annotations(secret).text(ANNOTATION + "name"));
  }

  /** The account is read from the server, since a cache that lacks it would cost the Secret its life. */
  private static void sync(Reconcile reconcile) {
    JsonObject secret = reconcile.subject();
    String path = Requests.path(NamespaceDefaults.SERVICE_ACCOUNT, accountOf(secret));
    String wanted = annotations(secret).text(ANNOTATION + "uid");
    reconcile.client().send(ApiRequest.get(path), account -> {
      String uid = Metadata.uid(account.body());
      if (!account.okOrGone()) {
        reconcile.finish(Result.FAILED);
      } else if (account.notFound() || !(wanted.isEmpty() || wanted.equals(uid))) {
        reconcile.client().send(ApiRequest.delete(Requests.path(SECRET, secret), Requests.onlyThis(secret)),
            reconcile::finishAfter);
      } else if (secret.object("data").has("token")) {
        reconcile.finish(Result.DONE);
      } else {
        reconcile.client().send(
            ApiRequest.post(path + "/token",
                JsonObject.EMPTY.withPath(Json.of(TEN_YEARS_SECONDS), "spec", "expirationSeconds")),
            token -> fill(reconcile, uid, token));
      }
    });
  }

  private static void fill(Reconcile reconcile, String uid, Reply token) {
    if (!token.ok()) {
      reconcile.finish(Result.FAILED);
      return;
    }
    JsonObject secret = reconcile.subject();
    JsonObject filled = secret.withPath(Json.of(uid), "metadata", "annotations", ANNOTATION + "uid").with("stringData",
        JsonObject.EMPTY.with("ca.crt", "").with("namespace", Metadata.namespace(secret)).with("token",
            token.body().object("status").text("token")));
    reconcile.client().send(ApiRequest.put(Requests.path(SECRET, secret), filled), reconcile::finishAfter);
  }
}
