package dev.kubesim.apiserver;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a command in a container ended. It crosses a {@link Connection} as one response, and the client's end turns that
 * into the messages of the {@code v4.channel.k8s.io} WebSocket protocol.
 */
public record ExecResult(String stdout, String stderr, int exitCode) {
  private static final String CONTENT_TYPE = "application/vnd.kubesim.exec+json";
  private static final byte STDOUT = 1;
  private static final byte STDERR = 2;
  private static final byte STATUS = 3;

  /** Empty for any response but that of a command that ran. */
  public static Optional<ExecResult> from(ApiResponse response) {
    return Optional.of(response).filter(it -> it.contentType().equals(CONTENT_TYPE)).map(ApiResponse::object)
        .map(body -> new ExecResult(body.text("stdout"), body.text("stderr"), (int) body.integer("exitCode", 0)));
  }

  public ApiResponse toResponse() {
    return new ApiResponse(200, CONTENT_TYPE, List.of(),
        new Body.Tree(JsonObject.EMPTY.with("stdout", stdout).with("stderr", stderr).with("exitCode", exitCode)));
  }

  /** The binary messages that a server sends before it closes the socket. Each begins with its channel's number. */
  public List<byte[]> frames() {
    List<byte[]> frames = new ArrayList<>();
    if (!stdout.isEmpty()) {
      frames.add(frame(STDOUT, stdout));
    }
    if (!stderr.isEmpty()) {
      frames.add(frame(STDERR, stderr));
    }
    frames.add(frame(STATUS, status().toString()));
    return frames;
  }

  private JsonObject status() {
    JsonObject status = JsonObject.EMPTY.with("metadata", JsonObject.EMPTY);
    JsonObject cause = JsonObject.EMPTY.with("reason", "ExitCode").with("message", Integer.toString(exitCode));
    return exitCode == 0
        ? status.with("status", "Success")
        : status.with("status", "Failure")
            .with("message", "command terminated with non-zero exit code: exit code " + exitCode)
            .with("reason", "NonZeroExitCode").withPath(JsonArray.of(cause), "details", "causes");
  }

  private static byte[] frame(byte channel, String text) {
    byte[] content = text.getBytes(StandardCharsets.UTF_8);
    return ByteBuffer.allocate(1 + content.length).put(channel).put(content).array();
  }
}
