package dev.kubesim.engine.internal.http;

import dev.kubesim.agent.internal.SeededRandom;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.SimulatorBug;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateEncodingException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.security.auth.x500.X500Principal;

/**
 * The simulation's certificate authority. Keys are drawn from their names, so they are the same in every JVM, and are
 * no secret. The JDK has no public way to make a certificate, hence the few lines of DER.
 */
public final class Certificates {
  /** A certificate and its PKCS #8 key, as a TLS Secret holds them. */
  public record Pem(String certificate, String key) {}

  private static final int INTEGER = 0x02;
  private static final int BIT_STRING = 0x03;
  private static final int OCTET_STRING = 0x04;
  private static final int UTC_TIME = 0x17;
  private static final int GENERALIZED_TIME = 0x18;
  private static final int SEQUENCE = 0x30;
  private static final int DNS_NAME = 0x82;
  private static final int IP_ADDRESS = 0x87;
  private static final int EXTENSIONS = 0xa3;
  private static final byte[] VERSION_3 = HexFormat.of().parseHex("a003020102");
  private static final byte[] ECDSA_WITH_SHA256 = HexFormat.of().parseHex("300a06082a8648ce3d040302");
  private static final byte[] IS_AN_AUTHORITY = HexFormat.of().parseHex("300f0603551d130101ff040530030101ff");
  private static final byte[] ALTERNATIVE_NAMES = HexFormat.of().parseHex("0603551d11");
  private static final Pattern ADDRESS = Pattern.compile("(\\d+\\.){3}\\d+|.*:.*");

  private static final String ISSUER = "kubesim";
  private static final KeyPair AUTHORITY_KEYS = keyPair("EC", "authority");
  private static final X509Certificate AUTHORITY = sign(ISSUER, AUTHORITY_KEYS.getPublic(), IS_AN_AUTHORITY);
  private static final Map<String, KeyManager[]> SERVERS = new ConcurrentHashMap<>();

  private Certificates() {}

  public static X509Certificate authority() {
    return AUTHORITY;
  }

  public static String authorityPem() {
    return pem(AUTHORITY);
  }

  /** A server's certificate for these names or addresses, with a P-256 key, which every library can read. */
  public static Pem issuePem(List<String> hosts) {
    KeyPair keys = keyPair("EC", hosts.toString());
    return new Pem(pem(issue(hosts, keys.getPublic())), pem("PRIVATE KEY", keys.getPrivate().getEncoded()));
  }

  /** The key is Ed25519, whose signatures have one length and need no randomness. */
  static KeyManager[] keysOf(String host) {
    return SERVERS.computeIfAbsent(host, _ -> {
      KeyPair keys = keyPair("Ed25519", host);
      try {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("server", keys.getPrivate(), new char[0],
            new Certificate[]{issue(List.of(host), keys.getPublic())});
        KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
        factory.init(store, new char[0]);
        return factory.getKeyManagers();
      } catch (GeneralSecurityException | IOException e) {
        throw new SimulatorBug("cannot store a key", e);
      }
    });
  }

  static X509Certificate issue(List<String> hosts, PublicKey key) {
    byte[][] names = hosts.stream().map(host -> ADDRESS.matcher(host).matches()
        ? der(IP_ADDRESS, InetAddress.ofLiteral(host).getAddress())
        : der(DNS_NAME, Wire.ascii(host))).toArray(byte[][]::new);
    return sign("kubesim server", key, der(SEQUENCE, ALTERNATIVE_NAMES, der(OCTET_STRING, der(SEQUENCE, names))));
  }

  static KeyPair keyPair(String algorithm, String name) {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
      generator.initialize(algorithm.equals("RSA") ? 2048 : algorithm.equals("EC") ? 256 : 255,
          new SeededRandom(Choices.of(0).stream(name)));
      return generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new SimulatorBug("cannot make a key", e);
    }
  }

  private static X509Certificate sign(String subject, PublicKey key, byte[] extension) {
    long serial = Integer.toUnsignedLong(Arrays.hashCode(key.getEncoded()));
    byte[] content = der(SEQUENCE, VERSION_3, der(INTEGER, BigInteger.valueOf(serial + 1).toByteArray()),
        ECDSA_WITH_SHA256, new X500Principal("CN=" + ISSUER).getEncoded(),
        der(SEQUENCE, der(UTC_TIME, Wire.ascii("200101000000Z")), der(GENERALIZED_TIME, Wire.ascii("21300101000000Z"))),
        new X500Principal("CN=" + subject).getEncoded(), key.getEncoded(), der(EXTENSIONS, der(SEQUENCE, extension)));
    try {
      Signature signature = Signature.getInstance("SHA256withECDSA");
      signature.initSign(AUTHORITY_KEYS.getPrivate(), new SeededRandom(Choices.of(serial)));
      signature.update(content);
      byte[] signed = der(SEQUENCE, content, ECDSA_WITH_SHA256, der(BIT_STRING, new byte[1], signature.sign()));
      return (X509Certificate) CertificateFactory.getInstance("X.509")
          .generateCertificate(new ByteArrayInputStream(signed));
    } catch (GeneralSecurityException e) {
      throw new SimulatorBug("cannot sign a certificate", e);
    }
  }

  static byte[] der(int tag, byte[]... parts) {
    byte[] content = Wire.join(parts);
    int length = content.length;
    byte[] head = length < 0x80
        ? new byte[]{(byte) tag, (byte) length}
        : length <= 0xff
            ? new byte[]{(byte) tag, (byte) 0x81, (byte) length}
            : new byte[]{(byte) tag, (byte) 0x82, (byte) (length >> 8), (byte) length};
    return Wire.join(head, content);
  }

  static String pem(X509Certificate certificate) {
    try {
      return pem("CERTIFICATE", certificate.getEncoded());
    } catch (CertificateEncodingException e) {
      throw new SimulatorBug("cannot encode a certificate", e);
    }
  }

  static String pem(String label, byte[] content) {
    return "-----BEGIN " + label + "-----\n" + Base64.getMimeEncoder(64, Wire.ascii("\n")).encodeToString(content)
        + "\n-----END " + label + "-----\n";
  }
}
