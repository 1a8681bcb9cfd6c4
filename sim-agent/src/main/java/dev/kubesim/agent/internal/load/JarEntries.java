package dev.kubesim.agent.internal.load;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The resources that have been read from jars. A framework would otherwise inflate hundreds again at every start. */
final class JarEntries {
  private static final int LARGEST = 1 << 20;
  private static final long MOST_BYTES = 32L << 20;

  private final Map<String, byte[]> contents = new ConcurrentHashMap<>();
  private final AtomicLong bytes = new AtomicLong();

  /** Null if it is not kept. */
  @Nullable
  InputStream open(String name) {
    byte[] content = contents.get(name);
    return content == null ? null : streamOf(content);
  }

  /** A stream that reads as {@code entry} would. A jar's entry knows how much of it is available. */
  InputStream keep(String name, InputStream entry) throws IOException {
    if (entry.available() > LARGEST || bytes.get() > MOST_BYTES) {
      return entry;
    }
    try (entry) {
      byte[] content = entry.readAllBytes();
      bytes.addAndGet(content.length);
      contents.put(name, content);
      return streamOf(content);
    }
  }

  /** Like a jar's own, this stream cannot be reset, nor read once it is closed. */
  private static InputStream streamOf(byte[] content) {
    return new PushbackInputStream(new ByteArrayInputStream(content));
  }
}
