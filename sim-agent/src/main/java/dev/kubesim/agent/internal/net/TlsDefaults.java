package dev.kubesim.agent.internal.net;

import dev.kubesim.agent.internal.SeededRandom;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** The JDK-wide settings of TLS and HTTP clients, as one process has them. */
final class TlsDefaults {
  private final SecureRandom handshakes;
  private final SecureRandom blinding;
  private final List<Object> kept = new ArrayList<>();
  private @Nullable SSLContext context;
  private @Nullable SSLSocketFactory socketFactory;
  private @Nullable HostnameVerifier hostnameVerifier;

  private TlsDefaults(ProcessContext process) {
    handshakes = new SeededRandom(process.choices("tls"));
    blinding = new SeededRandom(process.choices("blinding"));
  }

  static TlsDefaults current() {
    return ProcessContext.current().topic(TlsDefaults.class, TlsDefaults::new);
  }

  SecureRandom handshakes() {
    return handshakes;
  }

  SecureRandom blinding() {
    return blinding;
  }

  void keep(Object object) {
    kept.add(object);
  }

  SSLContext context() throws NoSuchAlgorithmException {
    if (context == null) {
      context = SSLContext.getInstance("Default");
    }
    return context;
  }

  void setContext(SSLContext given) {
    context = Objects.requireNonNull(given);
  }

  SSLSocketFactory socketFactory() {
    if (socketFactory == null) {
      socketFactory = (SSLSocketFactory) SSLSocketFactory.getDefault();
    }
    return socketFactory;
  }

  void setSocketFactory(SSLSocketFactory given) {
    socketFactory = given;
  }

  HostnameVerifier hostnameVerifier(HostnameVerifier jdks) {
    return Objects.requireNonNullElse(hostnameVerifier, jdks);
  }

  void setHostnameVerifier(HostnameVerifier given) {
    hostnameVerifier = given;
  }
}
