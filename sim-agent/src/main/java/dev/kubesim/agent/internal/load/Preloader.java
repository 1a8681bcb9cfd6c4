package dev.kubesim.agent.internal.load;

import dev.kubesim.runtime.SimulatorBug;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Reads, rewrites and defines classes on several cores at once, as an earlier run would have left them. It initialises
 * none. No simulated thread runs meanwhile, so none can come to wait for a real one.
 */
public final class Preloader {
  /** Neighbours in the order of loading need each other, so a thread takes this many together. */
  private static final int STRETCH = 100;

  private final ApplicationLoader loader;
  private final List<String> names;
  private final AtomicInteger next = new AtomicInteger();

  private Preloader(ApplicationLoader loader, List<String> names) {
    this.loader = loader;
    this.names = names;
  }

  /** Leaves out any class that cannot be loaded. A process that asks for it is then told why. */
  public static void load(ApplicationLoader loader, List<String> names, int threads) {
    Preloader preloader = new Preloader(loader, names);
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      helpers.add(Thread.ofPlatform().daemon().name("kubesim-loader").start(preloader::loadStretches));
    }
    preloader.loadStretches();
    try {
      for (Thread helper : helpers) {
        helper.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SimulatorBug("interrupted while classes were being loaded", e);
    }
    // A compiler may be writing such a class just now, and no process has missed it yet.
    loader.forgetMissingClasses();
  }

  private void loadStretches() {
    for (int from = next.getAndAdd(STRETCH); from < names.size(); from = next.getAndAdd(STRETCH)) {
      names.subList(from, Math.min(from + STRETCH, names.size())).forEach(this::tryToLoad);
    }
  }

  private void tryToLoad(String name) {
    try {
      loader.loadClass(name);
    } catch (ClassNotFoundException | LinkageError | RuntimeException outdated) {
      // The class path has changed since the names were taken.
    }
  }
}
