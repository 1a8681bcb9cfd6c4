package dev.kubesim.engine.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerKeysTest {
  private static KeyStore load(String type, byte[] bytes) throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(type);
    store.load(new ByteArrayInputStream(bytes), "sesame".toCharArray());
    return store;
  }

  @ParameterizedTest
  @CsvSource({"RSA, PKCS12, RSA PRIVATE KEY", "EC, JKS, PRIVATE KEY"})
  void javaReadsTheStoresAsEitherType(String algorithm, String type, String label)
      throws GeneralSecurityException, IOException {
    ServerKeys keys = ServerKeys.of(algorithm, List.of("hooks.ops.svc"));
    KeyStore store = load(type, keys.keystore("server", "sesame"));

    assertThat(store.getKey("server", "sesame".toCharArray()).getAlgorithm()).isEqualTo(algorithm);
    store.getCertificate("server").verify(load(type, ServerKeys.truststore()).getCertificate("ca").getPublicKey());
    assertThat(keys.keystore("server", "sesame")).isEqualTo(keys.keystore("server", "sesame"));
    assertThat(keys.keyPem(false)).startsWith("-----BEGIN " + label + "-----\nM");
  }
}
