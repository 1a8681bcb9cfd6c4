package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControllerObserver;
import dev.kubesim.runtime.SimulatorBug;
import java.time.Duration;
import java.util.function.Consumer;

/** One reconcile in progress. It holds its worker until {@link #finish}. */
public final class Reconcile {
  private final Manager manager;
  private final JsonObject subject;
  private final ControllerObserver.Reconcile observer;
  private final ApiClient client;
  private final Consumer<Result> then;
  private boolean finished;

  Reconcile(Manager manager, JsonObject subject, Consumer<Result> then) {
    this.manager = manager;
    this.subject = subject;
    this.observer = manager.observe(subject);
    this.client = manager.clientOn(observer.connection());
    this.then = then;
  }

  /** The object as the cache held it when the reconcile began. */
  public JsonObject subject() {
    return subject;
  }

  /** The client whose requests count as this reconcile's. */
  public ApiClient client() {
    return client;
  }

  /** Declares that the reconcile decides on what {@code informer} holds at this moment. */
  public void cacheRead(Informer informer) {
    observer.cacheRead(informer);
  }

  /** Gives the cache of a kind, once that has synced. See {@link Manager.MissingInformer} for when there is none. */
  public void read(ResourceType type, Consumer<Store> reader) {
    manager.informerToRead(type).ifPresentOrElse(informer -> informer.whenSynced(() -> {
      cacheRead(informer);
      reader.accept(informer.store());
    }), () -> {
      manager.events().warning(subject, "ResourceNotCached", type.apiVersion() + " " + type.kind() + " is not cached");
      finish(Result.FAILED);
    });
  }

  /** Goes on after some virtual time, as if it had been working or calling another service. */
  public void spend(Duration time, Runnable next) {
    manager.schedule(time, next);
  }

  /** Ends the reconcile and frees its worker. A second call throws {@link SimulatorBug}. */
  public void finish(Result result) {
    if (finished) {
      throw new SimulatorBug("a reconcile finished twice: " + subject);
    }
    finished = true;
    observer.ended(result.equals(Result.FAILED));
    then.accept(result);
  }

  /**
   * Finishes after a write that was conditional on the cached subject. If the subject has changed or gone, its watch is
   * about to say so, and trying again before then would only fail again.
   */
  public void finishAfter(Reply write) {
    finish(Result.doneIf(write.okOrGone() || write.conflict()));
  }
}
