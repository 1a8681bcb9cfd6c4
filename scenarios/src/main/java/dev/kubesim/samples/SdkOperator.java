package dev.kubesim.samples;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.ConfigurationServiceOverrider;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfigurationBuilder;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** The start-up code of the samples that use the Java Operator SDK. */
public final class SdkOperator {
  private SdkOperator() {}

  /** Runs until the process is stopped. If {@code LEASE_NAME} is set, only that Lease's holder reconciles. */
  public static void run(Reconciler<?> reconciler) throws InterruptedException {
    run(reconciler, settings -> {});
  }

  /** As {@link #run(Reconciler)}, with more settings. */
  public static void run(Reconciler<?> reconciler, Consumer<ConfigurationServiceOverrider> more)
      throws InterruptedException {
    run(reconciler, more, controller -> {});
  }

  /** As {@link #run(Reconciler)}, with more settings for the operator and for its controller. */
  public static <P extends HasMetadata> void run(Reconciler<P> reconciler,
      Consumer<ConfigurationServiceOverrider> more, Consumer<ControllerConfigurationOverrider<P>> controller)
      throws InterruptedException {
    String lease = System.getenv("LEASE_NAME");
    Operator operator = new Operator(settings -> {
      more.accept(settings);
      if (lease != null) {
        settings.withLeaderElectionConfiguration(
            LeaderElectionConfigurationBuilder.aLeaderElectionConfiguration(lease).build());
      }
    });
    operator.register(reconciler, controller);
    operator.start();
    // An idle operator may have only daemon threads, which would let the JVM exit.
    new CountDownLatch(1).await();
  }
}
