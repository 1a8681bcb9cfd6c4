package dev.kubesim.junit;

import dev.kubesim.junit.internal.SimScenariosExtension;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Makes a test of each scenario file and each replay file in a folder. The method's body runs after each that holds.
 *
 * <pre>{@code
 * @SimScenarios("src/test/scenarios")
 * void scenarios() {}
 * }</pre>
 */
@Documented
@java.lang.annotation.Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(SimScenariosExtension.class)
public @interface SimScenarios {
  /** A folder or a file, relative to the working folder or to the class path. */
  String value();

  /** How many runs to make of each scenario. */
  int seeds() default 200;

  /** What the seed of each run is derived from. */
  long seed() default 0;
}
