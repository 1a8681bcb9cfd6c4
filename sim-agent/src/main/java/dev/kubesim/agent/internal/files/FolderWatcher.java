package dev.kubesim.agent.internal.files;

import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.Watchable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A watch service that hears of each change at once, as Linux's does. */
final class FolderWatcher implements WatchService {
  private static final int MOST_EVENTS = 512;

  private final List<Key> keys = new ArrayList<>();
  private final BlockingQueue<Key> signalled = new LinkedBlockingQueue<>();
  /** Queued to wake those who wait when the service closes. */
  private final Key closing = new Key(Path.of(""), Directory.empty());
  private boolean closed;

  WatchKey register(Path path, Directory folder, List<WatchEvent.Kind<?>> kinds) {
    requireOpen();
    Key key = keys.stream().filter(other -> other.folder == folder).findAny().orElse(null);
    if (key == null) {
      key = new Key(path, folder);
      keys.add(key);
      folder.observers().add(key);
    }
    key.kinds = kinds;
    return key;
  }

  @Override
  public @Nullable WatchKey poll() {
    requireOpen();
    return signalled.poll();
  }

  @Override
  public @Nullable WatchKey poll(long timeout, TimeUnit unit) throws InterruptedException {
    requireOpen();
    Key key = signalled.poll(timeout, unit);
    requireOpen();
    return key;
  }

  @Override
  public WatchKey take() throws InterruptedException {
    requireOpen();
    Key key = signalled.take();
    requireOpen();
    return key;
  }

  private void requireOpen() {
    if (closed) {
      signalled.add(closing);
      throw new ClosedWatchServiceException();
    }
  }

  @Override
  public void close() {
    closed = true;
    cancelAll();
    signalled.add(closing);
  }

  void cancelAll() {
    List.copyOf(keys).forEach(Key::cancel);
  }

  private record Event<T extends @Nullable Object>(Kind<T> kind, int count, T context) implements WatchEvent<T> {
    Event<T> repeated() {
      return new Event<>(kind, count + 1, context);
    }
  }

  private final class Key implements WatchKey, Directory.Observer {
    private final Path path;
    private final Directory folder;
    private final List<Event<?>> events = new ArrayList<>();
    private List<WatchEvent.Kind<?>> kinds = List.of();
    private boolean queued;

    Key(Path path, Directory folder) {
      this.path = path;
      this.folder = folder;
    }

    @Override
    public void changed(WatchEvent.Kind<Path> kind, String name) {
      if (!kinds.contains(kind)) {
        return;
      }
      Event<?> last = events.isEmpty() ? null : events.getLast();
      if (last != null
          && (events.size() > MOST_EVENTS || (last.kind() == kind && Path.of(name).equals(last.context())))) {
        events.set(events.size() - 1, last.repeated());
      } else if (events.size() == MOST_EVENTS) {
        events.add(overflow());
      } else {
        events.add(new Event<>(kind, 1, Path.of(name)));
      }
      signal();
    }

    @SuppressWarnings("NullAway") // This kind of event has no context.
    private static Event<Object> overflow() {
      return new Event<>(StandardWatchEventKinds.OVERFLOW, 1, null);
    }

    @Override
    public void gone() {
      cancel();
      signal();
    }

    private void signal() {
      if (!queued) {
        queued = true;
        signalled.add(this);
      }
    }

    @Override
    public boolean isValid() {
      return keys.contains(this);
    }

    @Override
    public List<WatchEvent<?>> pollEvents() {
      List<WatchEvent<?>> taken = new ArrayList<>(events);
      events.clear();
      return taken;
    }

    @Override
    public boolean reset() {
      if (queued && isValid()) {
        queued = false;
        if (!events.isEmpty()) {
          signal();
        }
      }
      return isValid();
    }

    @Override
    public void cancel() {
      keys.remove(this);
      folder.observers().remove(this);
    }

    @Override
    public Watchable watchable() {
      return path;
    }
  }
}
