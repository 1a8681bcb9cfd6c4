package dev.kubesim.http.internal;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.HexFormat;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A self-signed certificate for the loopback address, and a bearer token. Both are new at each start. */
public record ServerCredentials(KeyStore keys, String certificatePem, String token) {
  /** The key store never leaves memory, so it has nothing to be protected from. */
  static final String NO_PASSWORD = "";

  public static ServerCredentials generate(SecureRandom random) throws IOException {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256, random);
      KeyPair pair = generator.generateKeyPair();
      X509CertificateHolder certificate = sign(pair, random);
      KeyStore keys = KeyStore.getInstance("JKS");
      keys.load(null, null);
      keys.setKeyEntry("server", pair.getPrivate(), NO_PASSWORD.toCharArray(),
          new Certificate[]{new JcaX509CertificateConverter().getCertificate(certificate)});
      byte[] token = new byte[32];
      random.nextBytes(token);
      String encoded = Base64.getMimeEncoder(64, new byte[]{'\n'}).encodeToString(certificate.getEncoded());
      return new ServerCredentials(keys, "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n",
          HexFormat.of().formatHex(token));
    } catch (GeneralSecurityException | OperatorCreationException e) {
      throw new IOException("cannot make a TLS certificate: " + e.getMessage(), e);
    }
  }

  private static X509CertificateHolder sign(KeyPair pair, SecureRandom random)
      throws IOException, OperatorCreationException {
    X500Name name = new X500Name("CN=kubesim");
    Instant now = Instant.now();
    GeneralName[] hosts =
        {new GeneralName(GeneralName.iPAddress, Listener.HOST), new GeneralName(GeneralName.dNSName, "localhost")};
    return new JcaX509v3CertificateBuilder(name, new BigInteger(64, random).add(BigInteger.ONE),
        Date.from(now.minus(Duration.ofHours(1))), Date.from(now.plus(Duration.ofDays(365))), name, pair.getPublic())
        .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
        .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(hosts))
        .build(new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate()));
  }

  @Override
  public String toString() {
    return "Credentials";
  }
}
