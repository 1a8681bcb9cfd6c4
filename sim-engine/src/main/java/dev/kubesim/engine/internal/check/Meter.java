package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Figure;
import dev.kubesim.engine.result.Health;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Measures the work of the controllers under test. It adds nothing to the trace. */
public final class Meter implements Consumer<Trace.Entry> {
  private static final int FORBIDDEN = 403;
  private static final int CONFLICT = 409;

  private final WorldView world;
  private final Activity activity;
  private final Map<Figure, Long> figures = new EnumMap<>(Figure.class);
  private final Map<Health.Access, Long> requests = new HashMap<>();
  private final Set<Health.Access> permissions = new HashSet<>();

  Meter(WorldView world, Activity activity) {
    this.world = world;
    this.activity = activity;
    Stream.of(Figure.REQUESTS, Figure.WRITES, Figure.CONFLICTS, Figure.NO_OP_WRITES).forEach(it -> add(it, 0));
  }

  private void add(Figure figure, long more) {
    figures.merge(figure, more, Long::sum);
  }

  @Override
  public void accept(Trace.Entry entry) {
    if (entry.event() instanceof Event.Served served && served.work().actor().underTest()) {
      served.target().ifPresent(target -> count(served, target));
    } else if (entry.event() instanceof Event.ReconcileStarted) {
      add(Figure.RECONCILES, 1);
      add(Figure.FAILED_RECONCILES, 0);
    } else if (entry.event() instanceof Event.ReconcileEnded end && !end.error().isEmpty()) {
      add(Figure.FAILED_RECONCILES, 1);
    }
  }

  private void count(Event.Served served, RequestTarget target) {
    Health.Access access =
        new Health.Access(served.work().actor().controller(), target.group(), target.resource(), target.verb().label());
    requests.merge(access, 1L, Long::sum);
    // Everybody may ask about themselves.
    if (served.code() != FORBIDDEN && !target.plural().startsWith("selfsubject")) {
      permissions.add(access);
      if (!target.name().isEmpty() && served.revisions().stream().anyMatch(revision -> revision.before() == null)) {
        permissions.add(new Health.Access(access.controller(), access.group(), access.resource(), "create"));
      }
    }
    if (Kinds.isBackground(target)) {
      return;
    }
    add(Figure.REQUESTS, 1);
    if (!served.method().equals("GET") && !target.plural().endsWith("reviews")) {
      add(Figure.WRITES, 1);
      add(Figure.CONFLICTS, served.code() == CONFLICT ? 1 : 0);
      add(Figure.NO_OP_WRITES, served.refusal().isEmpty() && served.revisions().isEmpty() ? 1 : 0);
    }
  }

  public Health health() {
    SortedMap<Figure, Health.Amount> amounts = new TreeMap<>();
    figures.forEach((figure, value) -> amounts.put(figure, Health.Amount.of(value)));
    world.reconciles().peaks().forEach((figure, value) -> amounts.put(figure, Health.Amount.of(value)));
    amounts.put(Figure.TIME_TO_CONVERGE, Health.Amount.of(activity.convergedAfterNanos()));
    SortedMap<Health.Access, Health.Amount> counts = new TreeMap<>();
    requests.forEach((access, count) -> counts.put(access, Health.Amount.of(count)));
    return new Health(1, Duration.ofNanos(world.nanos()), amounts, counts, new TreeSet<>(permissions));
  }
}
