package dev.kubesim.agent.internal;

import dev.kubesim.runtime.Choices;
import java.security.SecureRandom;

/** A {@code SecureRandom} that draws from a seeded stream, so that keys and handshakes repeat. It keeps no secret. */
@SuppressWarnings("serial") // Never serialised.
public final class SeededRandom extends SecureRandom {
  private final Choices choices;

  public SeededRandom(Choices choices) {
    super(null, null);
    this.choices = choices;
  }

  @Override
  public void nextBytes(byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) choices.nextLong();
    }
  }
}
