package dev.kubesim.agent.internal.net;

import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.spi.AbstractSelectableChannel;
import java.nio.channels.spi.AbstractSelectionKey;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A selector whose channels never become ready. It waits, in virtual time, for its time-out or a wake-up. */
final class QuietSelector extends AbstractSelector {
  private final Set<SelectionKey> keys = new LinkedHashSet<>();
  private final Set<SelectionKey> selected = new LinkedHashSet<>();
  private final Semaphore wakeUps = new Semaphore(0);

  QuietSelector(SelectorProvider provider) {
    super(provider);
  }

  @Override
  public Set<SelectionKey> keys() {
    return Collections.unmodifiableSet(keys);
  }

  @Override
  public Set<SelectionKey> selectedKeys() {
    return selected;
  }

  @Override
  public int selectNow() {
    return await(0);
  }

  @Override
  public int select(long timeoutMillis) {
    return await(timeoutMillis == 0 ? Long.MAX_VALUE : timeoutMillis);
  }

  @Override
  public int select() {
    return select(0);
  }

  private int await(long millis) {
    if (!isOpen()) {
      throw new ClosedSelectorException();
    }
    keys.removeIf(key -> !key.isValid());
    try {
      if (wakeUps.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
        wakeUps.drainPermits();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return 0;
  }

  @Override
  public Selector wakeup() {
    wakeUps.release();
    return this;
  }

  @Override
  protected void implCloseSelector() {
    wakeup();
  }

  @Override
  protected SelectionKey register(AbstractSelectableChannel channel, int operations, Object attachment) {
    SelectionKey key = new Key(channel).interestOps(operations);
    key.attach(attachment);
    keys.add(key);
    return key;
  }

  private final class Key extends AbstractSelectionKey {
    private final SelectableChannel channel;
    private int interest;

    Key(SelectableChannel channel) {
      this.channel = channel;
    }

    @Override
    public SelectableChannel channel() {
      return channel;
    }

    @Override
    public Selector selector() {
      return QuietSelector.this;
    }

    @Override
    public int interestOps() {
      return interest;
    }

    @Override
    public SelectionKey interestOps(int operations) {
      interest = operations;
      return this;
    }

    @Override
    public int readyOps() {
      return 0;
    }
  }
}
