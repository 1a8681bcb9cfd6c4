package dev.kubesim.agent.internal.boot;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketImpl;
import java.net.UnknownHostException;
import java.nio.channels.spi.SelectorProvider;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.util.Enumeration;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Sockets, names and TLS. */
public abstract class NetworkHooks {
  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static NetworkHooks installed;

  /** Whether the caller is simulated, and has named no trust store of its own. */
  public static boolean lacksTrustStore() {
    return Hooks.inside() && System.getProperty("javax.net.ssl.trustStore") == null;
  }

  /** In place of one of the JDK's own threads, which would outlive the process. */
  public static Thread newThread(String name, Runnable body) {
    return new Thread(body, name);
  }

  public abstract void refuse(String what) throws IOException;

  public abstract SocketImpl socket();

  public abstract SelectorProvider selectorProvider();

  public abstract InetAddress localHost() throws UnknownHostException;

  public abstract InetAddress[] lookUp(String host) throws UnknownHostException;

  public abstract String nameOf(InetAddress address);

  public abstract Stream<NetworkInterface> interfaces();

  public abstract Enumeration<NetworkInterface> enumerateInterfaces();

  /** By its name, its index or one of its addresses. */
  public abstract @Nullable NetworkInterface findInterface(Object key);

  public abstract boolean isLoopback(NetworkInterface it);

  public abstract byte @Nullable [] hardwareAddress(NetworkInterface it);

  /** The authorities that the process trusts by default, given those of its own trust store. */
  public abstract Set<X509Certificate> trusting(Set<X509Certificate> configured);

  public abstract SSLContext defaultContext() throws NoSuchAlgorithmException;

  public abstract void setDefaultContext(SSLContext context);

  public abstract SSLSocketFactory defaultSocketFactory();

  public abstract void setDefaultSocketFactory(SSLSocketFactory factory);

  public abstract HostnameVerifier defaultHostnameVerifier(HostnameVerifier jdks);

  public abstract void setDefaultHostnameVerifier(HostnameVerifier verifier);

  public abstract SecureRandom handshakeRandom();

  public abstract SecureRandom blindingRandom();

  /** Keeps an object reachable for as long as the process lives. */
  public abstract void keep(Object object);
}
