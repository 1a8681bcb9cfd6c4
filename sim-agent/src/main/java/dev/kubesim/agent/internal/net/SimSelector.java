package dev.kubesim.agent.internal.net;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.TimeHooks;
import java.io.UncheckedIOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.spi.AbstractSelectableChannel;
import java.nio.channels.spi.AbstractSelectionKey;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Waits in virtual time for simulated channels. Ready keys come in the order in which they were registered. */
final class SimSelector extends AbstractSelector {
  private final Set<Key> keys = new LinkedHashSet<>();
  private final Set<SelectionKey> selected = new LinkedHashSet<>();
  private @Nullable Thread waiter;
  private boolean woken;

  SimSelector(SelectorProvider provider) {
    super(provider);
  }

  @Override
  public Set<SelectionKey> keys() {
    requireOpen();
    // A copy, since the JDK's own set may be changed while it is being gone through.
    return Collections.unmodifiableSet(new LinkedHashSet<>(keys));
  }

  @Override
  public Set<SelectionKey> selectedKeys() {
    requireOpen();
    return selected;
  }

  private void requireOpen() {
    if (!isOpen()) {
      throw new ClosedSelectorException();
    }
  }

  @Override
  public int selectNow() {
    return await(0);
  }

  @Override
  public int select(long timeoutMillis) {
    if (timeoutMillis < 0) {
      throw new IllegalArgumentException("Negative timeout");
    }
    return await(timeoutMillis == 0 ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.toNanos(timeoutMillis));
  }

  @Override
  public int select() {
    return select(0);
  }

  private int await(long limitNanos) {
    requireOpen();
    Hooks.loop();
    dropCancelled();
    long startNanos = TimeHooks.nanoTime();
    Thread thread = Thread.currentThread();
    for (long leftNanos = limitNanos; leftNanos > 0 && !woken && !thread.isInterrupted()
        && keys.stream().allMatch(key -> key.readyNow() == 0);) {
      waiter = thread;
      LockSupport.parkNanos(this, leftNanos);
      waiter = null;
      leftNanos = limitNanos - (TimeHooks.nanoTime() - startNanos);
    }
    woken = false;
    dropCancelled();
    int updated = 0;
    for (Key key : keys) {
      int now = key.readyNow();
      if (now != 0) {
        int before = selected.add(key) ? 0 : key.ready;
        key.ready = before | now;
        updated += key.ready == before ? 0 : 1;
      }
    }
    return updated;
  }

  private void dropCancelled() {
    for (Iterator<Key> all = keys.iterator(); all.hasNext();) {
      Key key = all.next();
      if (!key.isValid()) {
        all.remove();
        selected.remove(key);
        key.channel.tcp().watchers().remove(key);
        deregister(key);
      }
    }
    cancelledKeys().clear();
  }

  @Override
  public Selector wakeup() {
    woken = true;
    LockSupport.unpark(waiter);
    return this;
  }

  @Override
  protected void implCloseSelector() {
    keys.forEach(Key::cancel);
    dropCancelled();
    wakeup();
  }

  @Override
  protected SelectionKey register(AbstractSelectableChannel channel, int operations, @Nullable Object attachment) {
    requireOpen();
    if (!(channel instanceof SimChannel simulated)) {
      throw new UncheckedIOException(NetworkInterception.unsupported("selecting on a " + channel.getClass().getName()));
    }
    Key key = new Key(simulated);
    key.attach(attachment);
    keys.add(key);
    simulated.tcp().watchers().add(key);
    return key.interestOps(operations);
  }

  private final class Key extends AbstractSelectionKey implements Runnable {
    private final SimChannel channel;
    private int interest;
    private int ready;

    Key(SimChannel channel) {
      this.channel = channel;
    }

    int readyNow() {
      return isValid() ? channel.readyOps() & interest : 0;
    }

    /** The channel has changed. */
    @Override
    public void run() {
      if (readyNow() != 0) {
        LockSupport.unpark(waiter);
      }
    }

    @Override
    public SelectableChannel channel() {
      return (SelectableChannel) channel;
    }

    @Override
    public Selector selector() {
      return SimSelector.this;
    }

    @Override
    public int interestOps() {
      requireValid();
      return interest;
    }

    @Override
    public SelectionKey interestOps(int operations) {
      requireValid();
      if ((operations & ~channel().validOps()) != 0) {
        throw new IllegalArgumentException("the channel does not support the operations " + operations);
      }
      interest = operations;
      return this;
    }

    @Override
    public int readyOps() {
      requireValid();
      return ready;
    }

    private void requireValid() {
      if (!isValid()) {
        throw new CancelledKeyException();
      }
    }
  }
}
