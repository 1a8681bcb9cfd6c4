package dev.kubesim.controllers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.controllers.FaultyProcess.Weather;
import dev.kubesim.controllers.internal.builtin.BuiltinControllers;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A control plane under a seeded mix of faults. */
final class Storm {
  final TestCluster cluster;
  final Choices steps;

  private final Choices faults;
  private final Map<String, FaultyProcess> processes = new HashMap<>();
  private final Map<String, List<ControllerObserver.Cache>> caches = new HashMap<>();
  private final Weather rough;
  private Weather weather;
  private int starts;

  Storm(long seed, boolean losesReplies) {
    cluster = new TestCluster(seed);
    steps = cluster.choices.stream("steps");
    faults = cluster.choices.stream("faults");
    rough = new Weather(faults.fraction() * 0.3, faults.fraction() * 0.2, faults.fraction() * 0.2,
        losesReplies ? 0.1 : 0);
    weather = rough;
    ControlPlane.start(cluster.server, this::newProcess, Set.of());
  }

  /** Lets some time pass, in which a controller may crash and the server may forget its history. */
  void blow() {
    weather = rough;
    pause();
    if (faults.chance(0.3)) {
      restart(faults.oneOf(BuiltinControllers.names()));
    }
    if (faults.chance(0.3)) {
      cluster.server.compact();
    }
    pause();
  }

  /** Ends the faults, and checks that all work ends too and leaves every cache right. */
  void settle() {
    weather = Weather.CALM;
    cluster.loop.runFor(Duration.ofMinutes(15));
    assertThat(cluster.timers.pending()).as("callbacks pending").isZero();
    for (String name : BuiltinControllers.names()) {
      caches.get(name).stream().filter(cache -> !cache.uri().contains("?")).forEach(cache -> assertThat(cache.objects())
          .as("%s's cache of %s", name, cache.uri()).isEqualTo(cluster.server.objects(cache.type())));
    }
  }

  private void restart(String name) {
    processes.get(name).crash();
    if (faults.chance(0.3)) {
      BuiltinControllers.start(name, newProcess(name));
    } else {
      Set<String> others = new HashSet<>(BuiltinControllers.names());
      others.remove(name);
      ControlPlane.start(cluster.server, this::newProcess, others);
    }
  }

  private void pause() {
    cluster.loop.runFor(faults.acrossScales(Duration.ofMillis(1), Duration.ofSeconds(10)));
  }

  private ControllerContext newProcess(String name) {
    FaultyProcess process = new FaultyProcess(cluster, faults.stream(starts++), () -> weather);
    List<ControllerObserver.Cache> own = new ArrayList<>();
    processes.put(name, process);
    caches.put(name, own);
    return process.context(new ControllerObserver() {
      @Override
      public void informerStarted(Cache cache) {
        own.add(cache);
      }
    });
  }
}
