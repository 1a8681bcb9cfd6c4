package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControllerObserver;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Keeps a {@link Store} in step with the server: it lists, watches, resumes, and lists again when it cannot resume. */
public final class Informer implements ControllerObserver.Cache {
  private static final Backoff RETRY = new Backoff(Duration.ofMillis(800), Duration.ofSeconds(15));
  private static final Duration SHORT_WATCH = Duration.ofSeconds(1);
  private static final int GONE = 410;

  private final Scheduler scheduler;
  private final ApiClient client;
  private final Choices jitter;
  private final Options options;
  private final Store store = new Store();
  private final List<Runnable> awaitingSync = new ArrayList<>();

  private ResourceType type;
  private long resourceVersion;
  private boolean synced;
  private int failures;
  private boolean asleep;
  private boolean servedSinceList;
  /** Numbers each list and watch, so that what is still on its way from an abandoned one is ignored. */
  private int attempt;
  private Cancellable pending = () -> {};

  /**
   * How an informer differs from the default.
   *
   * @param fieldSelector empty for every object
   * @param resync how often listeners hear of every object again; zero for never
   * @param optional whether the kind may stop being served. The informer then empties, and sleeps until
   *     {@link #servedAs}.
   */
  public record Options(String fieldSelector, Duration resync, boolean optional) {
    public static final Options DEFAULT = new Options("", Duration.ZERO, false);

    /** Refuses a negative period. */
    public Options {
      if (resync.isNegative()) {
        throw new IllegalArgumentException("the resync period must not be negative, but is " + resync);
      }
    }

    /** A copy that lists and watches only the objects which match a field selector. */
    public Options withFieldSelector(String selector) {
      return new Options(selector, resync, optional);
    }

    /** A copy that announces every cached object again at this interval. */
    public Options withResync(Duration period) {
      return new Options(fieldSelector, period, optional);
    }

    /** A copy for a kind that may stop being served. */
    public Options asOptional() {
      return new Options(fieldSelector, resync, true);
    }
  }

  Informer(Scheduler scheduler, ApiClient client, Choices jitter, ResourceType type, Options options) {
    this.scheduler = scheduler;
    this.client = client;
    this.jitter = jitter;
    this.type = type;
    this.options = options;
  }

  /** What it has cached, which may be behind the server. */
  public Store store() {
    return store;
  }

  /** Runs {@code task} once the first list is in the store. */
  public void whenSynced(Runnable task) {
    if (synced) {
      task.run();
    } else {
      awaitingSync.add(task);
    }
  }

  /** Says that the kind is served now, and in which version. */
  public void servedAs(ResourceType served) {
    servedSinceList = true;
    if (asleep || !served.equals(type)) {
      asleep = false;
      type = served;
      next(Duration.ZERO, this::list);
    }
  }

  @Override
  public ResourceType type() {
    return type;
  }

  @Override
  public String uri() {
    String selector = options.fieldSelector();
    return type.path("") + (selector.isEmpty() ? "" : "?fieldSelector=" + Requests.encode(selector));
  }

  @Override
  public long resourceVersion() {
    return resourceVersion;
  }

  @Override
  public List<JsonObject> objects() {
    return store.list();
  }

  void start() {
    next(Duration.ZERO, this::list);
    if (!options.resync().isZero()) {
      whenSynced(this::resyncLater);
    }
  }

  void stop() {
    attempt++;
    pending.cancel();
  }

  private void resyncLater() {
    scheduler.schedule(options.resync(), () -> {
      store.resync();
      resyncLater();
    });
  }

  private void next(Duration delay, Runnable step) {
    stop();
    pending = scheduler.schedule(delay, step);
  }

  private void retry(Runnable step) {
    Duration delay = RETRY.after(failures++);
    next(jitter.between(delay, delay.multipliedBy(2)), step);
  }

  // No resourceVersion is given, so the list is never older than what this or a crashed predecessor wrote.
  private void list() {
    int mine = attempt;
    servedSinceList = false;
    client.send(ApiRequest.get(uri()), reply -> {
      if (mine == attempt) {
        listed(reply);
      }
    });
  }

  private void listed(Reply reply) {
    if (reply.ok()) {
      resourceVersion = Metadata.resourceVersion(reply.body());
      next(Duration.ZERO, this::watch);
      fill(reply.items());
    } else if (reply.notFound() && options.optional() && !servedSinceList) {
      asleep = true;
      fill(List.of());
    } else {
      retry(this::list);
    }
  }

  private void fill(List<JsonObject> items) {
    store.replace(items.stream().map(this::typed).toList());
    synced = true;
    awaitingSync.forEach(Runnable::run);
    awaitingSync.clear();
  }

  /** The items in a list of a built-in kind do not say what they are. */
  private JsonObject typed(JsonObject item) {
    return item.has("kind") ? item : item.with("kind", type.kind()).with("apiVersion", type.apiVersion());
  }

  private void watch() {
    String separator = options.fieldSelector().isEmpty() ? "?" : "&";
    pending = client.watch(uri() + separator + "watch=true&resourceVersion=" + resourceVersion, new Watch());
  }

  private final class Watch implements ApiClient.Stream {
    private final int mine = attempt;
    private final long startNanos = scheduler.elapsedNanos();
    private final long startVersion = resourceVersion;

    @Override
    public void opened() {
      if (mine == attempt) {
        failures = 0;
      }
    }

    @Override
    public void event(WatchEvent event) {
      if (mine != attempt) {
        return;
      }
      JsonObject object = event.object();
      if (event.type() == WatchEvent.Type.ERROR) {
        ended(new Reply((int) object.integer("code", 0), object));
        return;
      }
      resourceVersion = Metadata.resourceVersion(object);
      if (event.type() == WatchEvent.Type.DELETED) {
        store.remove(ObjectKey.of(object));
      } else if (event.type() != WatchEvent.Type.BOOKMARK) {
        store.put(object);
      }
    }

    @Override
    public void ended(Reply reply) {
      if (mine != attempt) {
        return;
      }
      // A watch that closes at once may be from too old a version, behind a proxy that hides the 410.
      boolean useful =
          resourceVersion != startVersion || scheduler.elapsedNanos() - startNanos >= SHORT_WATCH.toNanos();
      if (reply.code() == GONE || reply.notFound() || (reply.ok() && !useful)) {
        retry(Informer.this::list);
      } else if (reply.ok()) {
        next(Duration.ZERO, Informer.this::watch);
      } else {
        retry(Informer.this::watch);
      }
    }
  }
}
