package dev.kubesim.engine.internal.http;

import static dev.kubesim.engine.internal.http.Certificates.der;

import dev.kubesim.runtime.SimulatorBug;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.PBEParameterSpec;

/**
 * A server's key and its certificate from the simulation's authority, in the forms that a Secret holds them in. The
 * JDK salts and dates each keystore that it writes, so these are put together here, to be the same in every run.
 */
public final class ServerKeys {
  private static final Map<List<Object>, ServerKeys> ISSUED = new ConcurrentHashMap<>();
  private static final String CIPHER = "PBEWithSHA1AndDESede";
  private static final int OCTETS = 0x04;
  private static final int WIDE_TEXT = 0x1e;
  private static final int SEQUENCE = 0x30;
  private static final int SET = 0x31;
  private static final int EXPLICIT = 0xa0;
  /** What PKCS #8 puts ahead of an RSA key of 2048 bits. */
  private static final int RSA_WRAPPING_BYTES = 26;
  private static final byte[] VERSION_3 = hex("020103");
  private static final byte[] DATA = hex("06092a864886f70d010701");
  private static final byte[] KEY_BAG = hex("060b2a864886f70d010c0a0102");
  private static final byte[] CERTIFICATE_BAG = hex("060b2a864886f70d010c0a0103");
  private static final byte[] X509 = hex("060a2a864886f70d01091601");
  private static final byte[] FRIENDLY_NAME = hex("06092a864886f70d010914");
  private static final byte[] KEY_NUMBER_ONE = hex("301006092a864886f70d0109153103040101");
  private static final byte[] TRUSTED = hex("3016060c6086480186f966adca7b010131060604551d2500");

  private final PrivateKey key;
  private final X509Certificate certificate;

  private ServerKeys(String algorithm, List<String> hosts) {
    KeyPair pair = Certificates.keyPair(algorithm, hosts.toString());
    key = pair.getPrivate();
    certificate = Certificates.issue(hosts, pair.getPublic());
  }

  /** The algorithm is {@code RSA}, {@code EC} or {@code Ed25519}. */
  public static ServerKeys of(String algorithm, List<String> hosts) {
    return ISSUED.computeIfAbsent(List.of(algorithm, hosts), _ -> new ServerKeys(algorithm, hosts));
  }

  public String certificatePem() {
    return Certificates.pem(certificate);
  }

  /** Only an RSA key is ever given in the older form. */
  public String keyPem(boolean pkcs8) {
    byte[] encoded = key.getEncoded();
    return pkcs8 || !key.getAlgorithm().equals("RSA")
        ? Certificates.pem("PRIVATE KEY", encoded)
        : Certificates.pem("RSA PRIVATE KEY", Arrays.copyOfRange(encoded, RSA_WRAPPING_BYTES, encoded.length));
  }

  /** In PKCS #12, which Java also reads when it is asked for JKS. */
  public byte[] keystore(String alias, String password) {
    try {
      Cipher cipher = Cipher.getInstance(CIPHER);
      cipher.init(Cipher.ENCRYPT_MODE,
          SecretKeyFactory.getInstance(CIPHER).generateSecret(new PBEKeySpec(password.toCharArray())),
          new PBEParameterSpec(new byte[8], 1));
      byte[] hidden =
          new EncryptedPrivateKeyInfo(cipher.getParameters(), cipher.doFinal(key.getEncoded())).getEncoded();
      return store(bag(KEY_BAG, hidden, alias, KEY_NUMBER_ONE), certificateBag(certificate, alias, KEY_NUMBER_ONE));
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalArgumentException("no keystore can have this password: " + e.getMessage(), e);
    }
  }

  /** Holds the authority's certificate, and opens with any password. */
  public static byte[] truststore() {
    return store(certificateBag(Certificates.authority(), "ca", TRUSTED));
  }

  private static byte[] certificateBag(X509Certificate content, String alias, byte[] attribute) {
    try {
      return bag(CERTIFICATE_BAG, typed(X509, content.getEncoded()), alias, attribute);
    } catch (CertificateEncodingException e) {
      throw new SimulatorBug("cannot encode a certificate", e);
    }
  }

  private static byte[] bag(byte[] type, byte[] content, String alias, byte[] attribute) {
    byte[] name = der(SEQUENCE, FRIENDLY_NAME, der(SET, der(WIDE_TEXT, alias.getBytes(StandardCharsets.UTF_16BE))));
    return der(SEQUENCE, type, der(EXPLICIT, content), der(SET, attribute, name));
  }

  private static byte[] store(byte[]... bags) {
    return der(SEQUENCE, VERSION_3, typed(DATA, der(SEQUENCE, typed(DATA, der(SEQUENCE, bags)))));
  }

  private static byte[] typed(byte[] type, byte[] content) {
    return der(SEQUENCE, type, der(EXPLICIT, der(OCTETS, content)));
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
