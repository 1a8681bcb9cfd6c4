package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks the volumes of a Pod, and how its containers mount them. */
final class VolumeRules {
  /** Of several sources, the first in this order is checked and the others are refused. */
  private static final List<String> SOURCE_ORDER = List.of("emptyDir", "hostPath", "secret", "nfs",
      "persistentVolumeClaim", "downwardAPI", "configMap", "projected");
  private static final int SHORTEST_TOKEN_SECONDS = 600;

  private VolumeRules() {}

  /** Gives the volumes that are fit to be mounted, by name. */
  static Map<String, ValidatedField> volumes(ValidatedField volumes) {
    Map<String, ValidatedField> fit = new HashMap<>();
    for (ValidatedField volume : volumes.items()) {
      int known = volume.causes().size();
      oneSource(volume, volume.object().without("name").names());
      ValidatedField name = volume.at("name");
      name.require(NameRules::dnsLabel);
      if (fit.containsKey(name.text())) {
        name.duplicate();
      }
      if (volume.causes().size() == known) {
        fit.put(name.text(), volume);
      }
    }
    return fit;
  }

  /** Checks the first of a volume's sources, in the real server's order, and forbids the others. */
  static void oneSource(ValidatedField volume, List<String> kinds) {
    List<String> sources = kinds.stream()
        .sorted(Comparator.comparingInt(kind -> Math.floorMod(SOURCE_ORDER.indexOf(kind), SOURCE_ORDER.size() + 1)))
        .toList();
    sources.stream().skip(1).forEach(extra -> volume.at(extra).forbidden("may not specify more than 1 volume type"));
    sources.stream().limit(1).forEach(kind -> source(kind, volume.at(kind)));
  }

  private static void source(String kind, ValidatedField source) {
    mode(source.at("defaultMode"));
    switch (kind) {
      case "secret" -> files(source, "secretName");
      case "configMap" -> files(source, "name");
      case "persistentVolumeClaim" -> source.at("claimName").require();
      case "downwardAPI" -> exposedFiles(source);
      case "projected" -> projected(source);
      case "emptyDir" -> {
        if (Quantity.amount(source.at("sizeLimit").value()).signum() < 0) {
          source.at("sizeLimit").forbidden("SizeLimit field must be a valid resource quantity");
        }
      }
      case "hostPath", "local" -> {
        source.at("path").require(VolumeRules::backsteps);
        source.at("type").oneOf("", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File",
            "FileOrCreate", "Socket");
      }
      case "nfs" -> {
        source.at("server").require();
        source.at("path").require();
        source.at("path").check(path -> path.startsWith("/") ? List.of() : List.of("must be an absolute path"));
      }
      case "csi" -> {
        source.at("driver").require();
        source.at("driver").check(name -> NameRules.dnsSubdomain(name.toLowerCase(Locale.ROOT)));
        ValidatedField secret = source.at("nodePublishSecretRef");
        if (secret.isPresent() && secret.at("name").require()) {
          source.at("name").holding(secret.at("name").text()).check(NameRules::dnsSubdomain);
        }
      }
      case "ephemeral" -> {
        if (source.at("volumeClaimTemplate").require()) {
          ValidatedField metadata = source.at("volumeClaimTemplate").at("metadata");
          MetadataRules.labelsAndAnnotations(metadata);
          metadata.object().without("labels").without("annotations").names().stream().filter(metadata::has)
              .forEach(name -> metadata.at(name).forbidden("cannot be set"));
          ClaimRules.spec(source.at("volumeClaimTemplate").at("spec"));
        }
      }
      default -> {
      }
    }
  }

  private static void mode(ValidatedField mode) {
    if (mode.integer() < 0 || mode.integer() > 0b111_111_111) {
      mode.invalid("must be a number between 0 and 0777 (octal), both inclusive");
    }
  }

  private static void files(ValidatedField source, String nameField) {
    source.at(nameField).require();
    for (ValidatedField item : source.at("items").items()) {
      item.at("key").require();
      item.at("path").require(VolumeRules::relativePath);
      mode(item.at("mode"));
    }
  }

  /** The real server files these complaints under the source, not under the item. */
  private static void exposedFiles(ValidatedField source) {
    for (ValidatedField item : source.at("items").items()) {
      ValidatedField file = source.holding(item.value());
      file.at("path").require(VolumeRules::relativePath);
      mode(file.at("mode"));
      if (file.has("fieldRef")) {
        EnvironmentRules.fieldReference(file.at("fieldRef"), true);
        if (file.has("resourceFieldRef")) {
          file.holding("resource").invalid("fieldRef and resourceFieldRef can not be specified simultaneously");
        }
      } else if (file.has("resourceFieldRef")) {
        EnvironmentRules.resourceReference(file.at("resourceFieldRef"), true);
      } else {
        file.required("one of fieldRef and resourceFieldRef is required");
      }
    }
  }

  private static void projected(ValidatedField projected) {
    Set<String> paths = new HashSet<>();
    for (ValidatedField source : projected.at("sources").items()) {
      Stream.of("secret", "configMap").filter(source::has).forEach(kind -> files(source.at(kind), "name"));
      exposedFiles(source.at("downwardAPI"));
      Stream.of("secret", "configMap", "downwardAPI").flatMap(kind -> source.at(kind).at("items").items().stream())
          .map(item -> item.at("path").text()).filter(path -> !path.isEmpty() && !paths.add(path))
          .forEach(path -> projected.holding(path).invalid("conflicting duplicate paths"));
      ValidatedField token = source.at("serviceAccountToken");
      if (token.isPresent()) {
        projected.holding(token.value()).at("path").require(VolumeRules::relativePath);
        token.at("expirationSeconds").between(SHORTEST_TOKEN_SECONDS, 1L << 32);
      }
      if (source.object().size() > 1) {
        source.forbidden("may not specify more than 1 volume type per source");
      }
    }
  }

  static void mounts(ValidatedField mounts, Map<String, ValidatedField> volumes) {
    Set<String> paths = new HashSet<>();
    for (ValidatedField mount : mounts.items()) {
      place(mount, "mountPath", volumes, paths);
      // These too are filed under the list.
      ValidatedField options = mounts.holding(mount.value());
      options.at("subPath").check(VolumeRules::relativePath);
      options.at("subPathExpr").check(VolumeRules::relativePath);
      if (mount.has("subPath") && mount.has("subPathExpr")) {
        mount.at("subPathExpr").invalid("subPathExpr and subPath are mutually exclusive");
      }
      ValidatedField propagation = options.at("mountPropagation");
      propagation.oneOf("Bidirectional", "HostToContainer", "None");
      ValidatedField recursive = options.at("recursiveReadOnly");
      recursive.oneOf("Disabled", "Enabled", "IfPossible");
      if (recursive.text().matches("Enabled|IfPossible")
          && !(mount.at("readOnly").isTrue() && propagation.text().matches("|None"))) {
        recursive.forbidden("may only be specified when readOnly is true and mountPropagation is None");
      }
    }
  }

  static void devices(ValidatedField devices, Map<String, ValidatedField> volumes) {
    Set<String> names = new HashSet<>();
    Set<String> paths = new HashSet<>();
    for (ValidatedField device : devices.items()) {
      place(device, "devicePath", volumes, paths);
      device.at("devicePath").check(VolumeRules::backsteps);
      ValidatedField name = device.at("name");
      ValidatedField volume = volumes.get(name.text());
      if (!names.add(name.text())) {
        name.invalid("must be unique");
      } else if (volume != null && !volume.has("persistentVolumeClaim") && !volume.has("ephemeral")) {
        name.invalid("can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode");
      }
    }
  }

  private static void place(ValidatedField use, String pathField, Map<String, ValidatedField> volumes,
      Set<String> paths) {
    use.at("name").require();
    if (!volumes.containsKey(use.at("name").text())) {
      use.at("name").notFound();
    }
    use.at(pathField).require();
    if (!paths.add(use.at(pathField).text())) {
      use.at(pathField).invalid("must be unique");
    }
  }

  static List<String> relativePath(String path) {
    return path.startsWith("/") ? List.of("must be a relative path") : backsteps(path);
  }

  private static List<String> backsteps(String path) {
    return ("/" + path + "/").contains("/../") ? List.of("must not contain '..'") : List.of();
  }
}
