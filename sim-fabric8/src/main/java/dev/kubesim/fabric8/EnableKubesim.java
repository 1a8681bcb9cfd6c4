package dev.kubesim.fabric8;

import dev.kubesim.fabric8.internal.ClusterExtension;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives a JUnit test class a {@link TestCluster}. Fields and parameters of type {@code KubernetesClient} and
 * {@code TestCluster} are filled in; a field that is final, or that the test sets itself, is left alone.
 *
 * <p>Each test gets a fresh cluster, unless the class has a static field of one of those types, or a {@code BeforeAll}
 * method that takes one. Then all its tests share a cluster.
 */
@Target({ElementType.TYPE, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(ClusterExtension.class)
public @interface EnableKubesim {
  /** Whether there are nodes and built-in controllers, or the API server alone. */
  boolean controllers() default true;
}
