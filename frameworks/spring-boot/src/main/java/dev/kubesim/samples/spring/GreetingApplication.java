package dev.kubesim.samples.spring;

import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Runs every reconciler that is a bean. */
@SpringBootApplication
public class GreetingApplication {
  public static void main(String[] args) {
    SpringApplication.run(GreetingApplication.class, args);
  }

  @Bean(initMethod = "start", destroyMethod = "stop")
  Operator operator(List<Reconciler<?>> reconcilers) {
    Operator operator = new Operator();
    reconcilers.forEach(operator::register);
    return operator;
  }
}
