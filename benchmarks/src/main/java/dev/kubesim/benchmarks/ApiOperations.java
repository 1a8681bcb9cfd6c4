package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Body;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Requests a second to a server that holds 100 ConfigMaps. Bodies go in and come out as bytes, as an operator's do. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 3, time = 3)
@Measurement(iterations = 4, time = 1)
public class ApiOperations {
  private static final int OBJECTS = 100;
  private static final String ONE = ConfigMaps.PATH + "/a0";

  private final ConfigMaps maps = new ConfigMaps();

  @Setup
  public void fill() {
    IntStream.range(0, OBJECTS).forEach(i -> maps.require(ApiRequest.post(ConfigMaps.PATH, maps.next("a" + i))));
  }

  private byte[] send(ApiRequest request) {
    return maps
        .require(
            new ApiRequest(request.method(), request.uri(), request.headers(), new Body.Bytes(request.body().bytes())))
        .body().bytes();
  }

  @Benchmark
  public byte[] get() {
    return send(ApiRequest.get(ONE));
  }

  @Benchmark
  public byte[] list() {
    return send(ApiRequest.get(ConfigMaps.PATH));
  }

  @Benchmark
  @OperationsPerInvocation(2)
  public byte[] createAndDelete() {
    send(ApiRequest.post(ConfigMaps.PATH, maps.next("b")));
    return send(ApiRequest.delete(ConfigMaps.PATH + "/b"));
  }

  @Benchmark
  public byte[] update() {
    return send(ApiRequest.put(ONE, maps.next("a0")));
  }

  @Benchmark
  public byte[] mergePatch() {
    return send(ApiRequest.patch(ONE, ApiRequest.MERGE_PATCH, maps.next("a0")));
  }

  @Benchmark
  public byte[] apply() {
    return send(ApiRequest.patch(ONE + "?fieldManager=benchmark&force=true", ApiRequest.APPLY_PATCH, maps.next("a0")));
  }
}
