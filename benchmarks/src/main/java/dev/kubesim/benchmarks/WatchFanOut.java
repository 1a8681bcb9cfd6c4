package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.WatchEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Writes a second, each of which every watcher gets as bytes. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 3, time = 3)
@Measurement(iterations = 4, time = 1)
public class WatchFanOut {
  @Param({"1", "100", "1000"})
  public int watchers;

  private final ConfigMaps maps = new ConfigMaps();
  private long bytes;

  @Setup
  public void watch() {
    maps.require(ApiRequest.post(ConfigMaps.PATH, maps.next("a")));
    for (int i = 0; i < watchers; i++) {
      maps.server.send(ApiRequest.get(ConfigMaps.PATH + "?watch=true"), new Receiver() {
        @Override
        public void onResponse(ApiResponse refusal) {
          throw new IllegalStateException(refusal.object().text("message"));
        }

        @Override
        public void onFailure(IOException cause) {
          throw new UncheckedIOException(cause);
        }

        @Override
        public void onEvent(WatchEvent event) {
          bytes += event.toBytes().length;
        }
      });
    }
  }

  @Benchmark
  public long write() {
    maps.require(ApiRequest.put(ConfigMaps.PATH + "/a", maps.next("a")));
    return bytes;
  }
}
