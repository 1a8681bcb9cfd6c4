package dev.kubesim.samples.spring;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells how many cards this process has named. */
@RestController
public class CardEndpoint {
  private final CardNames names;

  CardEndpoint(CardNames names) {
    this.names = names;
  }

  @GetMapping("/cards/count")
  int count() {
    return names.count();
  }
}
