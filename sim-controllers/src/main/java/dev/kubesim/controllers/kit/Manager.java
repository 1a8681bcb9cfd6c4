package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.shared.EventBacklog;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.ControllerObserver;
import dev.kubesim.controllers.internal.kit.BackloggedConnection;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One running component. Whatever is scheduled through it ends when it is cancelled. */
public final class Manager implements Scheduler, Cancellable {
  private final ControllerContext context;
  private final String userAgent;
  private final ApiClient client;
  private final Choices jitter;
  private final List<Cancellable> owned = new ArrayList<>();
  private final Map<ResourceType, Informer> wholeKinds = new HashMap<>();
  private MissingInformer missingInformer = MissingInformer.START;
  private @Nullable EventRecorder events;
  private boolean stopped;

  /** What {@link Reconcile#read} does about a kind that has no informer on all its objects. */
  public enum MissingInformer {
    /** It starts one, and holds its worker until that has listed. This is the default. */
    START,
    /** The reconcile ends as an error, and its subject gets a {@code ResourceNotCached} warning. */
    FAIL
  }

  public Manager(ControllerContext context, String userAgent) {
    this.context = context;
    this.userAgent = userAgent;
    this.jitter = context.choices().stream("jitter");
    this.client = new ApiClient(context.connection(), this, userAgent);
  }

  /**
   * Starts a controller that is written on the kit.
   *
   * @param name its user agent, and so its field manager
   */
  public static Manager start(String name, ControllerDefinition definition, List<String> args,
      ControllerContext context) {
    Manager manager = new Manager(context, name);
    definition.define(manager, List.copyOf(args));
    return manager;
  }

  /** For requests that belong to no reconcile. */
  public ApiClient client() {
    return client;
  }

  /** The seeded choices for one kind of decision. Use these in place of any other randomness. */
  public Choices choices(String stream) {
    return context.choices().stream(stream);
  }

  /** An informer on every object of a type. */
  public Informer informer(ResourceType type) {
    return informer(type, Informer.Options.DEFAULT);
  }

  /** It lists once the current callback has returned, so indexes and listeners added before then miss nothing. */
  public Informer informer(ResourceType type, Informer.Options options) {
    Informer informer = new Informer(this, client, jitter, type, options);
    own(informer::stop);
    context.observer().informerStarted(informer);
    informer.start();
    if (options.fieldSelector().isEmpty()) {
      wholeKinds.putIfAbsent(type, informer);
    }
    return informer;
  }

  /** Reconciles each object of {@code primary} when it changes, from when that has synced. */
  public Controller<ObjectKey> controller(Informer primary, Controller.Options options,
      Consumer<Reconcile> reconciler) {
    Controller<ObjectKey> controller =
        new Controller<>(this, options, primary.store()::get, (key, reconcile) -> reconciler.accept(reconcile));
    primary.store().onChange(change -> controller.enqueue(change.key(), change));
    controller.startAfter(List.of(primary));
    return controller;
  }

  /** Sets what happens when a reconcile reads a kind that has no informer. */
  public void onMissingInformer(MissingInformer policy) {
    missingInformer = policy;
  }

  /** Records Events under this component's name. */
  public EventRecorder events() {
    if (events == null) {
      events = new EventRecorder(this, userAgent.split("/", 2)[0]);
    }
    return events;
  }

  Optional<Informer> informerToRead(ResourceType type) {
    Informer known = wholeKinds.get(type);
    return Optional.ofNullable(known == null && missingInformer == MissingInformer.START ? informer(type) : known);
  }

  /** Cancels {@code resource} when this is cancelled. */
  public void own(Cancellable resource) {
    if (stopped) {
      resource.cancel();
    } else {
      owned.add(resource);
    }
  }

  String userAgent() {
    return userAgent;
  }

  /** Null unless this is one of a cluster's own controllers. */
  @Nullable
  EventBacklog eventBacklog() {
    return context.connection() instanceof BackloggedConnection connection ? connection.backlog() : null;
  }

  ControllerObserver observer() {
    return context.observer();
  }

  ControllerObserver.Reconcile observe(JsonObject subject) {
    return context.observer().reconcileStarted(subject, context.connection());
  }

  ApiClient clientOn(Connection connection) {
    return new ApiClient(connection, this, userAgent);
  }

  @Override
  public Instant instant() {
    return context.scheduler().instant();
  }

  @Override
  public long elapsedNanos() {
    return context.scheduler().elapsedNanos();
  }

  @Override
  public Cancellable schedule(Duration delay, Runnable task) {
    return context.scheduler().schedule(delay, () -> {
      if (!stopped) {
        task.run();
      }
    });
  }

  @Override
  public void cancel() {
    stopped = true;
    List<Cancellable> resources = List.copyOf(owned);
    owned.clear();
    resources.forEach(Cancellable::cancel);
  }
}
