package dev.kubesim.engine.internal.process;

import dev.kubesim.engine.internal.network.Link;
import dev.kubesim.engine.internal.trace.Actor;
import java.util.List;
import java.util.Optional;

/** One life of a controller process. */
public interface Instance {
  Actor actor();

  Link link();

  List<Informer> informers();

  Optional<String> deadlock();

  /** Ends it at once. Requests that it has sent still land. */
  void kill();
}
