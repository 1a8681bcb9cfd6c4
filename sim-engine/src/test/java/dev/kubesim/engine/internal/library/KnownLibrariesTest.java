package dev.kubesim.engine.internal.library;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownLibrariesTest {
  @ParameterizedTest
  @CsvSource(textBlock = """
      io.javaoperatorsdk.operator.Operator,                      true,  false
      io.javaoperatorsdk.operator.springboot.starter.Starter,    false, true
      io.javaoperatorsdk.operator.sample.WebPageReconciler,      false, false
      io.kubernetes.client.openapi.ApiClient,                    false, true
      io.kubernetes.client.openapi.models.V1Pod,                 true,  false
      io.kubernetes.client.examples.ControllerExample,           false, false
      com.example.shaded.io.fabric8.kubernetes.client.Config,    false, true
      com.example.shaded.guava31.com.google.common.base.Joiner,  false, true
      com.example.shade.operator.ShopOperator,                   false, false
      com.example.shaded.com.example.orders.Order,               false, false
      com.example.ShopOperator,                                  false, false
      """)
  void theLongestPrefixOfAnyAdapterDecides(String className, boolean shared, boolean framework) {
    assertThat(KnownLibraries.ALL.shared().test(className)).isEqualTo(shared);
    assertThat(KnownLibraries.ALL.frameworks().test(className)).isEqualTo(framework);
    assertThat(KnownLibraries.isApplication(className)).isEqualTo(!shared && !framework);
  }
}
