package dev.kubesim.junit;

import dev.kubesim.junit.internal.SimScenariosExtension;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Makes a test that explores from each scenario file in a folder, as {@code kubesim explore} does. A test fails with
 * every finding that is not accepted. The method's body runs after each test that has none.
 *
 * <pre>{@code
 * @SimExplore("src/test/scenarios")
 * void nothingGoesWrong() {}
 * }</pre>
 */
@Documented
@java.lang.annotation.Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(SimScenariosExtension.class)
public @interface SimExplore {
  /** A folder or a file, relative to the working folder or to the class path. */
  String value() default "src/test/scenarios";

  /** How many runs to make from each scenario. It is a count and not a time, so every machine gives one result. */
  int seeds() default 200;

  /** What the seed of each run is derived from. */
  long seed() default 0;

  /** Findings that are meant, each by its name or the first parts of it. Those that a scenario accepts count too. */
  String[] accept() default {};
}
