package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks a LimitRange. */
public final class LimitRules {
  private static final String CLAIM = "PersistentVolumeClaim";
  private static final List<String> BOUNDS = List.of("min", "max", "default", "defaultRequest", "maxLimitRequestRatio");

  private LimitRules() {}

  public static void range(ValidatedField range) {
    Set<String> types = new HashSet<>();
    for (ValidatedField item : range.at("spec").at("limits").items()) {
      ValidatedField type = item.at("type");
      type.check(text -> text.contains("/") || List.of("Pod", "Container", CLAIM).contains(text)
          ? NameRules.qualifiedName(text)
          : List.of("must be a standard limit type or fully qualified"));
      type.unique(types);
      if (type.text().equals("Pod")) {
        Stream.of("default", "defaultRequest").filter(item::has)
            .forEach(name -> item.at(name).forbidden("may not be specified when `type` is 'Pod'"));
      }
      if (type.text().equals(CLAIM) && !item.at("min").has("storage") && !item.at("max").has("storage")) {
        item.at("limits").required("either minimum or maximum storage value is required, but neither was provided");
      }
      BOUNDS.stream().flatMap(bound -> item.at(bound).object().names().stream()).distinct()
          .forEach(resource -> amounts(item, resource));
    }
  }

  private static void amounts(ValidatedField item, String resource) {
    ValidatedField min = item.at("min").key(resource);
    ValidatedField max = item.at("max").key(resource);
    ValidatedField limit = item.at("default").key(resource);
    ValidatedField request = item.at("defaultRequest").key(resource);
    inOrder(min, max, min);
    inOrder(min, request, request);
    inOrder(request, max, request);
    inOrder(request, limit, request);
    inOrder(min, limit, limit);
    inOrder(limit, max, limit);
    if (!item.at("type").text().equals(CLAIM)) {
      BOUNDS.stream().map(bound -> item.at(bound).key(resource)).filter(ValidatedField::isPresent)
          .forEach(amount -> ContainerRules.resourceName(amount.holding(resource)));
    }
    ValidatedField ratio = item.at("maxLimitRequestRatio").key(resource);
    BigDecimal most = Quantity.amount(ratio.value());
    if (ratio.isPresent() && most.compareTo(BigDecimal.ONE) < 0) {
      ratio.invalid("ratio " + ratio.text() + " is less than 1");
    } else if (min.isPresent() && max.isPresent()
        && most.multiply(Quantity.amount(min.value())).compareTo(Quantity.amount(max.value())) > 0) {
      ratio.invalid("ratio " + ratio.text() + " is greater than max/min");
    }
  }

  private static void inOrder(ValidatedField low, ValidatedField high, ValidatedField blamed) {
    if (low.isPresent() && high.isPresent()
        && Quantity.amount(low.value()).compareTo(Quantity.amount(high.value())) > 0) {
      blamed.invalid(low.path() + " value " + low.text() + " is greater than " + high.path() + " value " + high.text());
    }
  }
}
