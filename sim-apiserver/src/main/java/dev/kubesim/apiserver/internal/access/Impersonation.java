package dev.kubesim.apiserver.internal.access;

import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import java.util.Map;

/** The {@code Impersonate-User} and {@code Impersonate-Group} headers. */
public final class Impersonation {
  private Impersonation() {}

  /** The user that the request is to be judged as. */
  public static User resolve(Map<String, String> headers, User sender, Authorizer authorizer) {
    String name = headers.getOrDefault("impersonate-user", "");
    String groups = headers.getOrDefault("impersonate-group", "");
    if (name.isEmpty()) {
      if (!groups.isEmpty()) {
        throw ApiFailure.badRequest("requested [" + groups + "] without impersonating a user");
      }
      return sender;
    }
    String[] parts = name.split(":", -1);
    boolean serviceAccount = parts.length == 4 && name.startsWith("system:serviceaccount:");
    authorizer.require(sender,
        serviceAccount ? impersonate("serviceaccounts", parts[2], parts[3]) : impersonate("users", "", name));
    if (groups.isEmpty()) {
      return serviceAccount ? User.serviceAccount(parts[2], parts[3]) : User.named(name);
    }
    String[] each = groups.split(" *, *", -1);
    for (String group : each) {
      authorizer.require(sender, impersonate("groups", "", group));
    }
    return User.named(name, each);
  }

  private static Access impersonate(String resource, String namespace, String name) {
    return new Access("impersonate", "", resource, "", namespace, name, "");
  }
}
