package dev.kubesim.engine.internal.http;

import dev.kubesim.agent.internal.SeededRandom;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.SimulatorBug;
import java.io.ByteArrayInputStream;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.NoSuchAlgorithmException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Date;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.CertPathTrustManagerParameters;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;

/** The JDK's TLS, set up so that a handshake has the same length for the same seed. */
public final class Tls {
  /** No ticket, which would hold the real time, is sent for a session that lasts over 7 days. */
  private static final int SESSION_SECONDS = (int) Duration.ofDays(8).toSeconds();
  private static final String[] HTTP_1_1 = {"http/1.1"};

  private Tls() {}

  /** A server with a certificate for {@code host}, from the cluster's authority. */
  public static SSLEngine server(String host, Choices choices) {
    SSLContext context = context(Certificates.keysOf(host), new TrustManager[0], choices);
    context.getServerSessionContext().setSessionTimeout(SESSION_SECONDS);
    SSLEngine engine = context.createSSLEngine();
    engine.setUseClientMode(false);
    engine.setHandshakeApplicationProtocolSelector((_, offered) -> offered.contains(HTTP_1_1[0]) ? HTTP_1_1[0] : "");
    return engine;
  }

  static SSLEngine client(Security security, int port, Choices choices) {
    SSLContext context = context(new KeyManager[0], new TrustManager[]{new Trust(security)}, choices);
    SSLEngine engine = security instanceof Security.Verified verified
        ? context.createSSLEngine(verified.serverName(), port)
        : context.createSSLEngine();
    engine.setUseClientMode(true);
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    parameters.setApplicationProtocols(HTTP_1_1);
    engine.setSSLParameters(parameters);
    return engine;
  }

  private static SSLContext context(KeyManager[] keys, TrustManager[] trust, Choices choices) {
    try {
      SSLContext context = SSLContext.getInstance("TLS", "SunJSSE");
      context.init(keys, trust, new SeededRandom(choices));
      return context;
    } catch (GeneralSecurityException e) {
      throw new SimulatorBug("cannot set up TLS", e);
    }
  }

  /** Judges a chain and its name, but not its dates: a certificate that is valid today may not be in 2030. */
  private static final class Trust extends X509ExtendedTrustManager {
    private final Security security;

    Trust(Security security) {
      this.security = security;
    }

    @Override
    @SuppressWarnings("JavaUtilDate") // The JDK's certificates take nothing else.
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
        throws CertificateException {
      if (!(security instanceof Security.Verified verified)) {
        return;
      }
      // The JDK would fall back on the common name, which Kubernetes does not.
      if (chain[0].getSubjectAlternativeNames() == null) {
        throw new CertificateException("the certificate has no subject alternative names");
      }
      try {
        PKIXBuilderParameters parameters = new PKIXBuilderParameters(anchors(verified.caBundlePem()), null);
        parameters.setRevocationEnabled(false);
        parameters.setDate(Stream.of(chain).map(X509Certificate::getNotBefore).max(Date::compareTo).orElseThrow());
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init(new CertPathTrustManagerParameters(parameters));
        ((X509ExtendedTrustManager) factory.getTrustManagers()[0]).checkServerTrusted(chain, authType, engine);
      } catch (NoSuchAlgorithmException | InvalidAlgorithmParameterException e) {
        throw new CertificateException("the CA bundle holds no certificate", e);
      }
    }

    private static Set<TrustAnchor> anchors(String bundle) throws CertificateException {
      Set<TrustAnchor> anchors = new LinkedHashSet<>();
      for (Certificate certificate : CertificateFactory.getInstance("X.509").generateCertificates(
          new ByteArrayInputStream(Wire.ascii(bundle.isEmpty() ? Certificates.authorityPem() : bundle)))) {
        anchors.add(new TrustAnchor((X509Certificate) certificate, null));
      }
      return anchors;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) {
      throw new UnsupportedOperationException();
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
