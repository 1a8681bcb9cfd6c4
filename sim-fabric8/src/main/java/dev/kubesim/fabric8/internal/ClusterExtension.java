package dev.kubesim.fabric8.internal;

import dev.kubesim.fabric8.EnableKubesim;
import dev.kubesim.fabric8.TestCluster;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.NamespacedKubernetesClient;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** What {@link EnableKubesim} does. */
public final class ClusterExtension
    implements
      BeforeAllCallback,
      BeforeEachCallback,
      AfterEachCallback,
      ParameterResolver {
  private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(ClusterExtension.class);

  /** So that a constructor's parameter belongs to the test that the instance is made for. */
  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IllegalAccessException {
    inject(context, context.getRequiredTestClass(), null);
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IllegalAccessException {
    for (Object instance : context.getRequiredTestInstances().getAllInstances()) {
      inject(context, instance.getClass(), instance);
    }
  }

  /** Stopping an operator closes its client, and the next test of the class needs one that works. */
  @Override
  public void afterEach(ExtensionContext context) throws IllegalAccessException {
    Holder holder = context.getStore(NAMESPACE).get(Holder.class, Holder.class);
    if (holder != null) {
      holder.replaceClosedClients();
      holder.cluster.requireHealthy();
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return isInjectable(parameter.getParameter().getType());
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return holder(context).valueOf(parameter.getParameter().getType());
  }

  private static boolean isInjectable(Class<?> type) {
    return type == TestCluster.class || type == KubernetesClient.class || type == NamespacedKubernetesClient.class;
  }

  private static void inject(ExtensionContext context, Class<?> type, @Nullable Object instance)
      throws IllegalAccessException {
    for (Field field : ReflectionSupport.findFields(type, candidate -> isInjectable(candidate.getType())
        && !Modifier.isFinal(candidate.getModifiers())
        && Modifier.isStatic(candidate.getModifiers()) == (instance == null), HierarchyTraversalMode.TOP_DOWN)) {
      field.setAccessible(true);
      if (field.get(instance) == null) {
        holder(context).fill(field, instance);
      }
    }
  }

  /** A store falls back on its parents', so a cluster that the class has is found before a test makes its own. */
  private static Holder holder(ExtensionContext context) {
    return context.getStore(NAMESPACE).getOrComputeIfAbsent(Holder.class,
        key -> new Holder(wantsControllers(context) ? TestCluster.start() : TestCluster.startWithoutControllers()),
        Holder.class);
  }

  private static boolean wantsControllers(ExtensionContext context) {
    Optional<EnableKubesim> annotation = AnnotationSupport.findAnnotation(context.getTestClass(), EnableKubesim.class);
    return annotation.map(EnableKubesim::controllers)
        .orElseGet(() -> context.getParent().map(ClusterExtension::wantsControllers).orElse(true));
  }

  /** A cluster, and the fields that point at it. Those are emptied when it closes, ready for the next. */
  @SuppressWarnings("deprecation") // Before JUnit 5.13, only this interface gets a stored value closed.
  private static final class Holder implements ExtensionContext.Store.CloseableResource, AutoCloseable {
    private record Filled(Field field, @Nullable Object instance) {}

    private final TestCluster cluster;
    private final List<Filled> filled = new ArrayList<>();

    Holder(TestCluster cluster) {
      this.cluster = cluster;
    }

    Object valueOf(Class<?> type) {
      return type == TestCluster.class ? cluster : cluster.newClient();
    }

    synchronized void fill(Field field, @Nullable Object instance) throws IllegalAccessException {
      field.set(instance, valueOf(field.getType()));
      filled.add(new Filled(field, instance));
    }

    synchronized void replaceClosedClients() throws IllegalAccessException {
      for (Filled each : filled) {
        if (each.field().get(each.instance()) instanceof KubernetesClient client && client.getHttpClient().isClosed()) {
          each.field().set(each.instance(), cluster.newClient());
        }
      }
    }

    @Override
    public synchronized void close() throws IllegalAccessException {
      for (Filled each : filled) {
        each.field().set(each.instance(), null);
      }
      filled.clear();
      cluster.close();
    }
  }
}
