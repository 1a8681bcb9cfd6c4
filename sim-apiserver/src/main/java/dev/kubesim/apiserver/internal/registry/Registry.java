package dev.kubesim.apiserver.internal.registry;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The resources of one server: a layer of its own over one that all servers share and none changes. */
public final class Registry {
  private final @Nullable Registry shared;
  private final Map<String, List<Resource>> byDefinition = new TreeMap<>();
  private final Map<Address, Resource> byAddress = new HashMap<>();
  private List<Resource> served = List.of();
  private List<ResourceType> types = List.of();

  private record Address(String group, String version, String plural) {
    // Written out, as the generated ones are slow under the quick JIT.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Address it && plural.equals(it.plural) && group.equals(it.group)
          && version.equals(it.version);
    }

    @Override
    public int hashCode() {
      return 31 * group.hashCode() + plural.hashCode();
    }
  }

  public Registry(@Nullable Registry shared) {
    this.shared = shared;
    if (shared != null) {
      served = shared.served;
      types = shared.types;
    }
  }

  /** Sets the resources that come from one source, such as a CRD. None removes the source. */
  public void define(String source, List<Resource> resources) {
    byDefinition.compute(source, (unused, before) -> resources.isEmpty() ? null : resources);
    byAddress.clear();
    List<Resource> nowServed = new ArrayList<>(shared == null ? List.of() : shared.served);
    List<ResourceType> nowTypes = new ArrayList<>(shared == null ? List.of() : shared.types);
    for (List<Resource> defined : byDefinition.values()) {
      for (Resource resource : defined) {
        ResourceType type = resource.type();
        byAddress.put(new Address(type.group(), type.version(), type.plural()), resource);
      }
      defined.stream().filter(Resource::isServed).forEach(nowServed::add);
      for (Resource resource : defined) {
        if (resource.isServed() && resource.isStored() && standsForItsVersions(resource, defined)) {
          nowTypes.add(resource.type());
        }
      }
    }
    served = List.copyOf(nowServed);
    types = List.copyOf(nowTypes);
  }

  private boolean standsForItsVersions(Resource resource, List<Resource> defined) {
    return find(resource.storage()).filter(Resource::isServed)
        .or(() -> defined.stream().filter(Resource::isServed).findFirst())
        .filter(chosen -> chosen.type().equals(resource.type())).isPresent();
  }

  public List<Resource> definedBy(String source) {
    return byDefinition.getOrDefault(source, List.of());
  }

  /** Finds a version even if it is not served. */
  public @Nullable Resource find(String group, String version, String plural) {
    Resource builtin = shared == null ? null : shared.find(group, version, plural);
    return builtin != null ? builtin : byAddress.get(new Address(group, version, plural));
  }

  public Optional<Resource> find(ResourceType type) {
    return Optional.ofNullable(find(type.group(), type.version(), type.plural()));
  }

  public Resource require(ResourceType type) {
    return find(type).orElseThrow(ApiFailure::noSuchPath);
  }

  /** Built-in resources in the order of discovery, then custom ones by name. */
  public List<Resource> served() {
    return served;
  }

  public List<ResourceType> types() {
    return types;
  }

  public Optional<Resource> findKind(String apiVersion, String kind) {
    return served.stream().filter(r -> r.type().kind().equals(kind) && r.type().apiVersion().equals(apiVersion))
        .findFirst();
  }

  public Optional<Resource> findNamed(String text) {
    String[] parts = text.toLowerCase(Locale.ROOT).split("\\.", 2);
    String name = parts[0];
    List<Resource> inGroup = served.stream().filter(r -> parts.length == 1 || isIn(r.type(), parts[1])).toList();
    Stream<Resource> byName = inGroup.stream().filter(r -> r.type().plural().equals(name)
        || r.type().kind().equalsIgnoreCase(name) || r.discovery().text("singularName").equals(name));
    return byName.findFirst()
        .or(() -> inGroup.stream().filter(r -> r.discovery().array("shortNames").texts().contains(name)).findFirst())
        .flatMap(found -> inGroup.stream().filter(r -> r.type().sameResource(found.type()))
            .min(Comparator.comparing(r -> r.type().version(), VersionOrder.PREFERRED_FIRST)));
  }

  private static boolean isIn(ResourceType type, String qualifier) {
    return (type.group() + ".").startsWith(qualifier + ".") || qualifier.equals(type.version() + "." + type.group());
  }
}
