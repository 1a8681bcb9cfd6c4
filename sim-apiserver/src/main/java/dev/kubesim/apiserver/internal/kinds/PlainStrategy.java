package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.registry.Strategy;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.rules.MetadataRules;
import dev.kubesim.apiserver.internal.rules.StatusRules;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A kind that differs from others only in its traits and its checks. Kinds that need more extend it. */
public class PlainStrategy implements Strategy {
  private final Consumer<ValidatedField> rules;
  private final List<Trait> traits;
  private List<String> comparedAsSent = List.of();

  public PlainStrategy(Consumer<ValidatedField> rules, Trait... traits) {
    this.rules = rules;
    this.traits = List.of(traits);
  }

  /** For use as the strategy is made. */
  final PlainStrategy comparingAsSent(String field) {
    comparedAsSent = List.of(field);
    return this;
  }

  @Override
  public final List<String> comparedAsSent() {
    return comparedAsSent;
  }

  @Override
  public final boolean has(Trait trait) {
    return traits.contains(trait);
  }

  @Override
  public void validate(ValidatedField object) {
    if (!has(Trait.ANY_FINALIZER)) {
      MetadataRules.qualifiedFinalizers(object.at("metadata").at("finalizers"));
    }
    rules.accept(object);
  }

  @Override
  public void validateSubresource(String subresource, ValidatedField object) {
    StatusRules.validate(object);
  }

  /** Some kinds have no {@code spec}, and keep their content at the top. */
  @Override
  public boolean movesGeneration(JsonObject object, JsonObject old) {
    return !object.without("metadata").without("status").equals(old.without("metadata").without("status"));
  }

  /** Fields that are selected by their own paths. */
  static Map<String, String> byPath(String... paths) {
    return Stream.of(paths).collect(Collectors.toMap(path -> path, path -> path));
  }
}
