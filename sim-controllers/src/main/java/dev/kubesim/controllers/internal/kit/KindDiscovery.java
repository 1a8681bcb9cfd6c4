package dev.kubesim.controllers.internal.kit;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.ApiClient;
import dev.kubesim.controllers.kit.Reply;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Asks the server which kinds it has. */
public final class KindDiscovery {
  private static final List<String> VERBS = List.of("list", "watch", "delete");

  private KindDiscovery() {}

  /** Gives one version of each resource that can be listed, watched and deleted: all of them, or none. */
  public static void deletableTypes(ApiClient client, Consumer<List<ResourceType>> then, Runnable failed) {
    client.send(ApiRequest.get("/apis"), groups -> {
      if (!groups.ok()) {
        failed.run();
        return;
      }
      client.sendAll(versionPaths(groups.body()).stream().map(ApiRequest::get).toList(), versions -> {
        if (versions.stream().allMatch(Reply::okOrGone)) {
          then.accept(typesIn(versions));
        } else {
          failed.run();
        }
      });
    });
  }

  /** Each group's preferred version comes first. */
  private static Set<String> versionPaths(JsonObject groupList) {
    Set<String> paths = new LinkedHashSet<>(List.of("/api/v1"));
    for (JsonObject group : groupList.array("groups").objects()) {
      paths.add("/apis/" + group.object("preferredVersion").text("groupVersion"));
      group.array("versions").objects().forEach(version -> paths.add("/apis/" + version.text("groupVersion")));
    }
    return paths;
  }

  private static List<ResourceType> typesIn(List<Reply> versions) {
    Map<String, ResourceType> types = new LinkedHashMap<>();
    for (Reply version : versions) {
      String groupVersion = version.body().text("groupVersion");
      int slash = groupVersion.indexOf('/');
      String group = groupVersion.substring(0, Math.max(0, slash));
      for (JsonObject resource : version.body().array("resources").objects()) {
        String plural = resource.text("name");
        if (!plural.contains("/") && resource.array("verbs").texts().containsAll(VERBS)) {
          types.putIfAbsent(plural + "." + group, new ResourceType(group, groupVersion.substring(slash + 1),
              resource.text("kind"), plural, resource.flag("namespaced")));
        }
      }
    }
    return new ArrayList<>(types.values());
  }
}
