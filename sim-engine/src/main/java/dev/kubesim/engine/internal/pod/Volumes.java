package dev.kubesim.engine.internal.pod;

import dev.kubesim.agent.internal.Disk;
import dev.kubesim.agent.internal.Mount;
import dev.kubesim.agent.internal.Volume;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.process.Unstartable;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One Pod's volumes, which outlive its container's restarts. */
final class Volumes {
  private static final String ACCOUNT_PATH = "/var/run/secrets/kubernetes.io/serviceaccount";
  private static final ResourceType CLAIM =
      new ResourceType("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", true);

  private final Map<String, Volume> lasting;
  private final Consumer<String> notModelled;
  private final Map<String, Volume> scratch = new HashMap<>();
  private final Map<String, Filled> filled = new LinkedHashMap<>();

  private record Filled(JsonObject spec, Volume volume, SortedMap<String, byte[]> files) {}

  /** {@code lasting} holds the volumes that outlive Pods, for a whole run. */
  Volumes(Map<String, Volume> lasting, Consumer<String> notModelled) {
    this.lasting = lasting;
    this.notModelled = notModelled;
  }

  /** The disk of a container that is about to start. Starting is a sync of its Pod, so its files are up to date. */
  Disk mount(Sources sources, JsonObject container, Map<String, String> env, Instant now) throws Unstartable {
    refresh(sources, now);
    // Sorted, so that a mount comes after any that it is inside.
    SortedMap<String, Mount> mounts = new TreeMap<>();
    mounts.put(ACCOUNT_PATH, Mount.readOnly(ACCOUNT_PATH, fill(Projection.SERVICE_ACCOUNT, sources, now)));
    for (JsonObject spec : sources.pod().object("spec").array("volumes").objects()) {
      for (JsonObject mount : container.array("volumeMounts").objects()) {
        if (mount.text("name").equals(spec.text("name"))) {
          String path = ("/" + mount.text("mountPath")).replaceAll("/+", "/").replaceFirst("(?<=.)/$", "");
          boolean projected = Projection.fills(spec);
          mounts.put(path, new Mount(path, projected ? fill(spec, sources, now) : writable(spec, sources),
              mount.text("subPath") + Environment.expand(mount.text("subPathExpr"), env),
              projected || mount.flag("readOnly") || spec.object("persistentVolumeClaim").flag("readOnly")));
        }
      }
    }
    return new Disk(List.copyOf(mounts.values()), container.object("securityContext").flag("readOnlyRootFilesystem"));
  }

  private Volume fill(JsonObject spec, Sources sources, Instant now) throws Unstartable {
    Filled known = filled.get(spec.text("name"));
    if (known == null) {
      known = new Filled(spec, Volume.empty(), Projection.of(spec, sources));
      known.volume().project(known.files(), now);
      filled.put(spec.text("name"), known);
    }
    return known.volume();
  }

  private Volume writable(JsonObject spec, Sources sources) {
    String name = spec.text("name");
    if (spec.has("persistentVolumeClaim")) {
      ObjectKey claim =
          new ObjectKey(Metadata.namespace(sources.pod()), spec.object("persistentVolumeClaim").text("claimName"));
      return lasting.computeIfAbsent(sources.server().object(CLAIM, claim).map(Metadata::uid).orElse(claim.toString()),
          _ -> Volume.empty());
    }
    if (!spec.has("emptyDir") && !spec.has("ephemeral")) {
      notModelled.accept("its " + spec.without("name").nameAt(0) + " volume \"" + name + "\" starts empty");
    }
    for (JsonObject init : sources.pod().object("spec").array("initContainers").objects()) {
      if (init.array("volumeMounts").objects().stream().anyMatch(mount -> mount.text("name").equals(name))) {
        notModelled
            .accept("its init container " + init.text("name") + " writes nothing to the volume \"" + name + "\"");
      }
    }
    return spec.has("hostPath")
        ? lasting.computeIfAbsent(sources.pod().object("spec").text("nodeName") + spec.object("hostPath").text("path"),
            _ -> Volume.empty())
        : scratch.computeIfAbsent(name, _ -> Volume.empty());
  }

  boolean areStale(Sources sources) {
    return filled.values().stream().anyMatch(known -> newer(known, sources).isPresent());
  }

  void refresh(Sources sources, Instant now) {
    filled.replaceAll((_, known) -> newer(known, sources).map(files -> {
      known.volume().project(files, now);
      return new Filled(known.spec(), known.volume(), files);
    }).orElse(known));
  }

  /** A volume whose object has gone keeps the files that it had. */
  private static Optional<SortedMap<String, byte[]>> newer(Filled known, Sources sources) {
    try {
      return Optional.of(Projection.of(known.spec(), sources)).filter(files -> !Projection.same(files, known.files()));
    } catch (Unstartable gone) {
      return Optional.empty();
    }
  }
}
