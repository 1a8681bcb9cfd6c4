package dev.kubesim.engine.scenario;

/**
 * An object, named as for kubectl.
 *
 * @param resource a kind, or a singular, plural or short name, perhaps followed by {@code .group}
 */
public record Target(String resource, String name, String namespace) {
  @Override
  public String toString() {
    return resource + "/" + name;
  }
}
