package dev.kubesim.agent.internal.net;

import dev.kubesim.agent.internal.boot.NetworkHooks;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketImpl;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.spi.SelectorProvider;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Answers {@link NetworkHooks} from the running thread's process. */
public final class NetworkInterception extends NetworkHooks {
  /** Reports what the calling thread tried, and gives the exception to stop it with. */
  static IOException unsupported(String what) {
    ProcessContext.current().unsupported(what);
    return new ConnectException(what + " is not simulated");
  }

  @Override
  public void refuse(String what) throws IOException {
    throw unsupported(what);
  }

  @Override
  public SocketImpl socket() {
    return new SimSocketImpl(new TcpSocket(ProcessSockets.current()));
  }

  @Override
  public SelectorProvider selectorProvider() {
    return SimSelectorProvider.INSTANCE;
  }

  @Override
  public InetAddress localHost() throws UnknownHostException {
    return ProcessSockets.current().names().localHost();
  }

  @Override
  public InetAddress[] lookUp(String host) throws UnknownHostException {
    return new InetAddress[]{ProcessSockets.current().names().lookUp(host)};
  }

  @Override
  public String nameOf(InetAddress address) {
    HostNames names = ProcessSockets.current().names();
    return address.equals(names.address())
        ? ProcessContext.current().name()
        : address.isAnyLocalAddress() ? address.getHostAddress() : names.hostOf(address);
  }

  @Override
  public Stream<NetworkInterface> interfaces() {
    return Interfaces.of(ProcessSockets.current().names().address()).stream();
  }

  @Override
  public Enumeration<NetworkInterface> enumerateInterfaces() {
    return Collections.enumeration(interfaces().toList());
  }

  @Override
  public @Nullable NetworkInterface findInterface(Object key) {
    return interfaces().filter(it -> key.equals(it.getName()) || key.equals(it.getIndex())
        || it.inetAddresses().anyMatch(key::equals)).findFirst().orElse(null);
  }

  @Override
  public boolean isLoopback(NetworkInterface it) {
    return it.getName().equals("lo");
  }

  @Override
  public byte @Nullable [] hardwareAddress(NetworkInterface it) {
    return isLoopback(it)
        ? null
        : ByteBuffer.allocate(6).put((byte) 2).put((byte) 0).put(it.getInetAddresses().nextElement().getAddress())
            .array();
  }

  @Override
  public Set<X509Certificate> trusting(Set<X509Certificate> configured) {
    Set<X509Certificate> trusted = new LinkedHashSet<>(configured);
    ProcessSockets.current().outside().ifPresent(outside -> trusted.add(outside.authority()));
    return trusted;
  }

  @Override
  public SSLContext defaultContext() throws NoSuchAlgorithmException {
    return TlsDefaults.current().context();
  }

  @Override
  public void setDefaultContext(SSLContext context) {
    TlsDefaults.current().setContext(context);
  }

  @Override
  public SSLSocketFactory defaultSocketFactory() {
    return TlsDefaults.current().socketFactory();
  }

  @Override
  public void setDefaultSocketFactory(SSLSocketFactory factory) {
    TlsDefaults.current().setSocketFactory(factory);
  }

  @Override
  public HostnameVerifier defaultHostnameVerifier(HostnameVerifier jdks) {
    return TlsDefaults.current().hostnameVerifier(jdks);
  }

  @Override
  public void setDefaultHostnameVerifier(HostnameVerifier verifier) {
    TlsDefaults.current().setHostnameVerifier(verifier);
  }

  @Override
  public SecureRandom handshakeRandom() {
    return TlsDefaults.current().handshakes();
  }

  @Override
  public SecureRandom blindingRandom() {
    return TlsDefaults.current().blinding();
  }

  @Override
  public void keep(Object object) {
    TlsDefaults.current().keep(object);
  }
}
