package dev.kubesim.engine.internal.trace;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Who holds each Lease, going by the writes that the server accepted and not by what any process believes. */
public final class Leadership implements Consumer<Trace.Entry> {
  private static final long USUAL_LEASE_SECONDS = 15;

  /** A Lease, and the process that last wrote a holder into it. */
  public record Holding(ObjectKey lease, Actor holder, Duration duration) {}

  private final SortedMap<ObjectKey, Holding> holdings = new TreeMap<>();
  private final Set<String> everHeld = new HashSet<>();

  @Override
  public void accept(Trace.Entry entry) {
    for (Revision revision : entry.event().revisions()) {
      if (Kinds.isLease(revision.type())) {
        ObjectKey key = ObjectKey.of(revision.object());
        JsonObject spec = revision.after() == null ? JsonObject.EMPTY : revision.after().object("spec");
        if (spec.text("holderIdentity").isEmpty()) {
          holdings.remove(key);
        } else if (entry.event() instanceof Event.Served served && served.work().actor().underTest()
            && served.target().map(RequestTarget::verb).orElse(null) != RequestTarget.Verb.DELETE) {
          everHeld.add(key + " " + served.work().actor().name());
          holdings.put(key, new Holding(key, served.work().actor(),
              Duration.ofSeconds(spec.integer("leaseDurationSeconds", USUAL_LEASE_SECONDS))));
        } else if (revision.before() == null
            || !revision.before().object("spec").text("holderIdentity").equals(spec.text("holderIdentity"))) {
          holdings.remove(key); // The scenario gave it to a stranger.
        }
      }
    }
  }

  /** Whether any life of this replica has. */
  public boolean hasHeld(ObjectKey lease, Actor actor) {
    return everHeld.contains(lease + " " + actor.name());
  }

  public Collection<Holding> holdings() {
    return holdings.values();
  }

  /** The duration of a Lease that this process holds, if it holds one. */
  public Optional<Duration> leaseDurationOf(Actor actor) {
    return holdings().stream().filter(holding -> holding.holder().equals(actor)).map(Holding::duration).findFirst();
  }
}
