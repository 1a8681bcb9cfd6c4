package dev.kubesim.controllers;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.Scheduler;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** A controller's view of a bad day: slow and failing requests, late and cut watches, and a crash at any point. */
final class FaultyProcess implements Scheduler, Connection {
  private final TestCluster cluster;
  private final Choices choices;
  private final Supplier<Weather> weather;
  private boolean dead;

  /** The chance of each fault. A lost reply is one whose request took effect. */
  record Weather(double slow, double refused, double cut, double lostReply) {
    static final Weather CALM = new Weather(0, 0, 0, 0);
  }

  FaultyProcess(TestCluster cluster, Choices choices, Supplier<Weather> weather) {
    this.cluster = cluster;
    this.choices = choices;
    this.weather = weather;
  }

  ControllerContext context(ControllerObserver observer) {
    return new ControllerContext(this, this, choices.stream("controller"), observer);
  }

  /** Requests that have not reached the server vanish. */
  void crash() {
    dead = true;
  }

  @Override
  public Instant instant() {
    return cluster.loop.instant();
  }

  @Override
  public long elapsedNanos() {
    return cluster.loop.elapsedNanos();
  }

  @Override
  public Cancellable schedule(Duration delay, Runnable task) {
    return cluster.timers.schedule(delay, () -> {
      if (!dead) {
        task.run();
      }
    });
  }

  @Override
  public Cancellable send(ApiRequest request, Receiver receiver) {
    Exchange exchange = new Exchange(receiver);
    schedule(latency(), () -> exchange.arrive(request));
    return exchange;
  }

  private Duration latency() {
    Duration most = Duration.ofMillis(choices.chance(weather.get().slow()) ? 5000 : 5);
    return choices.between(Duration.ofNanos(1), most);
  }

  private final class Exchange implements Receiver, Cancellable {
    private final Receiver receiver;
    private Cancellable upstream = () -> {};
    private long lastDueNanos;
    private boolean cut;
    private boolean cancelled;

    Exchange(Receiver receiver) {
      this.receiver = receiver;
    }

    void arrive(ApiRequest request) {
      if (!choices.chance(weather.get().refused())) {
        upstream = cluster.server.send(request, this);
      } else if (choices.chance(0.5)) {
        onFailure(new IOException("connection refused"));
      } else {
        onResponse(ApiResponse.of(503, JsonObject.EMPTY.with("message", "unavailable")));
      }
    }

    @Override
    public void onResponse(ApiResponse response) {
      if (choices.chance(weather.get().lostReply())) {
        onFailure(new IOException("connection reset"));
      } else {
        deliver(() -> receiver.onResponse(response));
      }
    }

    @Override
    public void onFailure(IOException cause) {
      deliver(() -> receiver.onFailure(cause));
      cut = true;
    }

    @Override
    public void onWatchOpened() {
      deliver(receiver::onWatchOpened);
    }

    @Override
    public void onEvent(WatchEvent event) {
      if (choices.chance(weather.get().cut())) {
        onFailure(new IOException("connection reset"));
      } else {
        deliver(() -> receiver.onEvent(event));
      }
    }

    @Override
    public void onWatchClosed() {
      deliver(receiver::onWatchClosed);
    }

    @Override
    public void cancel() {
      cancelled = true;
      upstream.cancel();
    }

    private void deliver(Runnable call) {
      if (!cut && !dead) {
        lastDueNanos = Math.max(lastDueNanos, elapsedNanos() + latency().toNanos());
        schedule(Duration.ofNanos(lastDueNanos - elapsedNanos()), () -> {
          if (!cancelled) {
            call.run();
          }
        });
      }
    }
  }
}
