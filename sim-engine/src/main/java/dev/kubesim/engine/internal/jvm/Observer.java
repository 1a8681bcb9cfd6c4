package dev.kubesim.engine.internal.jvm;

import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.network.Link;
import dev.kubesim.engine.internal.process.ObservedInformer;
import dev.kubesim.engine.internal.process.StoreView;
import dev.kubesim.engine.internal.service.Sender;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Wakeup;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a process's patched libraries let us see of it: its caches, its queues, and the work of each thread. */
final class Observer implements Probe, Sender.Finder {
  private final World world;
  private final boolean findsCallSites;
  private final Actor actor;
  private final SimProcess process;
  private final Link link;
  private final LibraryProbe libraries;
  private final Map<Class<?>, Object> fakes;
  private final IdentityHashMap<Object, Cache> caches = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Map<ObjectKey, Queued>> queues = new IdentityHashMap<>();
  private final List<ObservedInformer> informers = new ArrayList<>();
  private final Map<Integer, ThreadState> threads = new HashMap<>();
  /** By method and URI, the requests that are on their way to a socket. */
  private final Map<String, Sender> announced = new HashMap<>();

  /** Attaches itself to the process, and joins that to the network. */
  Observer(Surroundings around, Link link, SimProcess process) {
    this.world = around.world();
    this.findsCallSites = around.findsCallSites();
    this.actor = link.actor();
    this.link = link;
    this.process = process;
    libraries = new LibraryProbe(world.actors(), world.notes(), actor, link.causes(),
        () -> Optional.ofNullable(thread().reconciling ? thread().work : null));
    fakes =
        around.fakes().clients(link, () -> work(thread(), false), () -> callSite(SimProcess.currentThreadNumber()));
    process.attach(this);
    around.sockets().attach(link, process, this);
  }

  @Override
  public List<ObservedInformer> informers() {
    return informers;
  }

  @Override
  public LibraryProbe libraries() {
    return libraries;
  }

  @Override
  public boolean hasFake(Class<?> type) {
    return fakes.containsKey(type);
  }

  @Override
  public Object fake(Class<?> type) {
    return Optional.ofNullable(fakes.get(type))
        .orElseThrow(() -> new IllegalArgumentException("the scenario has no fake of " + type.getName()));
  }

  @Override
  public Connection connection() {
    return this::send;
  }

  private Cancellable send(ApiRequest request, Receiver receiver) {
    if (!process.isAlive()) {
      return () -> {};
    }
    Sender sender = sentBy(SimProcess.currentThreadNumber(), request);
    return link.send(sender.work(), request, receiver, sender.callSite());
  }

  @Override
  public void sending(String method, String uri) {
    announced.put(method + " " + uri,
        sentBy(SimProcess.currentThreadNumber(), new ApiRequest(method, uri, Map.of(), Body.NONE)));
  }

  @Override
  public Sender of(ApiRequest request, int writer) {
    Sender sender = announced.remove(request.method() + " " + request.uri());
    return sender != null ? sender : sentBy(behind(writer), request);
  }

  @Override
  public Sender ofCall(int writer) {
    int number = behind(writer);
    return new Sender(work(thread(number), false), callSite(number));
  }

  /**
   * The thread whose request {@code writer} wrote to a socket. A client with I/O threads of its own writes at the very
   * instant that it is asked to, so that is a reconcile which has just run, and does not wait on a socket itself.
   */
  private int behind(int writer) {
    int found = writer;
    if (!thread(writer).reconciling) {
      for (int number : process.threadsRunNow()) {
        if (thread(number).reconciling && (found == writer || thread(found).sentNanos == world.nanos())
            && !waitsForItsOwnReply(number) && !waitsForItsOwnReply(writer)) {
          found = number;
        }
      }
    }
    thread(found).sentNanos = world.nanos();
    return found;
  }

  private boolean waitsForItsOwnReply(int thread) {
    List<String> classes = process.stackOf(thread).stream().map(StackTraceElement::getClassName).toList();
    return classes.stream().anyMatch(name -> name.startsWith(Socket.class.getName()))
        && classes.stream().noneMatch(name -> name.endsWith("RealCall$AsyncCall"));
  }

  private Sender sentBy(int number, ApiRequest request) {
    ThreadState thread = thread(number);
    if (thread.listing != null) {
      bind(thread.listing, request);
      thread.listing = null;
    }
    boolean changesNamedObject = !request.method().equals("GET") && !request.method().equals("POST");
    Work last = thread.work;
    if (last != null && !thread.reconciling && goesOn(last) && changesNamedObject
        && last.hasWritten(request.uri())) {
      thread.work = link.causes().repeat(last);
    }
    Work work = work(thread, false);
    work.noteRequest(request.uri(), changesNamedObject);
    return new Sender(work, callSite(number));
  }

  private String callSite(int thread) {
    if (!findsCallSites) {
      return "";
    }
    return process.stackOf(thread).stream().filter(frame -> KnownLibraries.isApplication(frame.getClassName()))
        .findFirst().map(frame -> frame.getFileName() + ":" + frame.getLineNumber()).orElse("");
  }

  /** The calling thread's work, which is new if the thread has paused since its last, or {@code anew} says so. */
  private Work work(ThreadState thread, boolean anew) {
    Work work = thread.work;
    if (work == null || (!thread.reconciling && (anew || !goesOn(work)))) {
      work = link.causes().begin(null, work);
      thread.work = work;
    }
    return work;
  }

  /** Whether nothing but its own replies has woken the thread since, or no time has passed at all. */
  private boolean goesOn(Work work) {
    return work.activeNanos() == world.nanos() || link.causes().isWokenBy(work);
  }

  private ThreadState thread() {
    return thread(SimProcess.currentThreadNumber());
  }

  private ThreadState thread(int number) {
    return threads.computeIfAbsent(number, _ -> new ThreadState());
  }

  @Override
  public void listing(Object store, StoreView view) {
    if (thread().reconciling && !caches.containsKey(store) && KnownLibraries.isStartingAnInformer()) {
      world.notes().advise(actor.controller() + " starts an informer during a reconcile, which then waits for a whole"
          + " list; start it with the controller");
    }
    thread().listing = caches.computeIfAbsent(store, _ -> new Cache(view));
  }

  private void bind(Cache cache, ApiRequest list) {
    RequestTarget target = RequestTarget.of(list).orElse(null);
    if (cache.type != null || target == null) {
      return;
    }
    Kinds.typeOf(world.server(), target).ifPresent(type -> {
      cache.type = type;
      informers.add(new ObservedInformer(actor, type, Kinds.listUri(type, target), cache.view));
    });
  }

  @Override
  public void stored(Object store, Object item, long resourceVersion) {
    Cache cache = caches.get(store);
    if (cache != null) {
      cache.resourceVersion = Math.max(cache.resourceVersion, resourceVersion);
      cache.view.took(item);
    }
  }

  @Override
  public void reading(Object store) {
    Cache cache = caches.get(store);
    if (cache == null || cache.type == null) {
      return;
    }
    ThreadState thread = thread();
    Work work = work(thread, thread.work != null && thread.work.hasSent());
    if (!work.hasRead(cache.type)) {
      Work.Read read = new Work.Read(cache.type, world.nanos(), cache.resourceVersion, world.server().resourceVersion(),
          callSite(SimProcess.currentThreadNumber()));
      work.noteRead(read);
      world.trace().add(new Event.CacheRead(work, read));
    }
  }

  @Override
  public void sawOwnWrite(String uid, long resourceVersion) {
    Work work = thread().work;
    if (work != null) {
      work.noteOwnVersion(uid, resourceVersion);
    }
  }

  @Override
  public void queued(Object queue, ObjectKey key, boolean wanted) {
    if (wanted) {
      waitingIn(queue).putIfAbsent(key, new Queued(world.nanos(), world.loop().wakeup()));
    } else {
      waitingIn(queue).remove(key);
    }
  }

  private Map<ObjectKey, Queued> waitingIn(Object queue) {
    return queues.computeIfAbsent(queue, _ -> new HashMap<>());
  }

  @Override
  public void reconcileStarted(Object queue, Work.Subject subject) {
    Queued queued = waitingIn(queue).remove(subject.key());
    if (queued != null) {
      // A worker that goes straight on to its next object was not woken by whatever queued that.
      // One that a timer woke was waiting out a back-off or a rate limit.
      world.loop().setWakeup(world.loop().wakeup().byTimer() ? queued.wakeup().afterTimer() : queued.wakeup());
      world.reconciles().dequeued(world.nanos() - queued.nanos(), waitingIn(queue).size() + 1);
    }
    ThreadState thread = thread();
    thread.work = link.causes().begin(subject, null);
    thread.reconciling = true;
    world.trace().add(new Event.ReconcileStarted(thread.work));
  }

  @Override
  public void reconcileEnded(@Nullable Throwable error) {
    ThreadState thread = thread();
    if (thread.work != null && thread.reconciling) {
      thread.work.activeAt(world.nanos());
      world.trace().add(new Event.ReconcileEnded(thread.work, error == null ? "" : KnownLibraries.summary(error)));
    }
    thread.work = null;
    thread.reconciling = false;
  }

  private record Queued(long nanos, Wakeup wakeup) {}

  private static final class ThreadState {
    @Nullable
    Work work;
    boolean reconciling;
    long sentNanos = -1;
    @Nullable
    Cache listing;
  }

  /** A stream is in order, so the newest version that a store has taken in says all that it has seen. */
  private static final class Cache {
    final StoreView view;
    @Nullable
    ResourceType type;
    long resourceVersion;

    Cache(StoreView view) {
      this.view = view;
    }
  }
}
