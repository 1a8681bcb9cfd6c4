package dev.kubesim.junit;

import dev.kubesim.junit.internal.SimTestExtension;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test that is given a {@link Simulation}, describes a scenario with it, and runs it. */
@Documented
@java.lang.annotation.Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
@ExtendWith(SimTestExtension.class)
public @interface SimTest {
  /** How many runs to make. */
  int seeds() default 200;

  /** What the seed of each run is derived from. */
  long seed() default 0;
}
