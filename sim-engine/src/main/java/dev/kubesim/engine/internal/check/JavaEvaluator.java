package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.ClusterView;
import dev.kubesim.engine.internal.process.JavaChecks;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Origin;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Assertions in Java. They run on the loop, between the controllers' steps, and so see one instant. */
final class JavaEvaluator implements Evaluator {
  private final Check.Java check;
  private final String name;
  private final JavaChecks host;
  private final Supplier<ClusterReader> views;
  private final Consumer<ClusterView> assertions;
  private @Nullable ClusterReader last;
  private final Set<ClusterReader.Lookup> lookups = new LinkedHashSet<>();
  private boolean readMore;
  private boolean threw;

  JavaEvaluator(Check.Java check, String name, JavaChecks host, Supplier<ClusterReader> views) {
    this.check = check;
    this.name = name;
    this.views = views;
    this.host = host;
    this.assertions = host.open(check.code());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Origin origin() {
    return check.origin();
  }

  @Override
  public String expected() {
    return "the assertions at " + check.origin() + " to pass";
  }

  @Override
  public Optional<String> problem() {
    ClusterReader view = views.get();
    last = view;
    threw = false;
    try {
      assertions.accept(view);
      return Optional.empty();
    } catch (AssertionError e) {
      String message = String.valueOf(e.getMessage()).strip().replaceAll("\\s+", " ");
      return Optional.of(Phrases.shortened(message));
    } catch (RuntimeException | LinkageError e) {
      threw = true;
      return Optional.of(host.summary(e));
    } finally {
      lookups.addAll(view.lookups());
      readMore |= view.readMore();
    }
  }

  /** Code may well assert that there is nothing, and that cannot be told from a slip. So this is always fair. */
  @Override
  public Optional<Emptiness> emptiness() {
    if (readMore || lookups.isEmpty()) {
      return Optional.empty();
    }
    List<Optional<String>> reasons = lookups.stream().map(views.get()::neverExisted).toList();
    return reasons.contains(Optional.<String>empty())
        ? Optional.empty()
        : reasons.getFirst().map(reason -> new Emptiness(reason, true));
  }

  @Override
  public boolean threw() {
    return threw;
  }

  @Override
  public Optional<String> unknownKind() {
    return Optional.ofNullable(last).flatMap(ClusterReader::unknownKind);
  }

  @Override
  public List<Compared> compared() {
    return last == null ? List.of() : last.lookups().stream().distinct().map(ClusterReader.Lookup::compared).toList();
  }

  @Override
  public boolean isAffectedBy(Event event) {
    return last == null || last.isOutdatedBy(event);
  }

  @Override
  public boolean noteSubject() {
    return true;
  }
}
