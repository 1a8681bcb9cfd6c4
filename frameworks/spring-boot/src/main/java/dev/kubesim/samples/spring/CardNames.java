package dev.kubesim.samples.spring;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;

/** Names each Greeting's card. A random name lives only in this bean, so a restart makes a second card. */
@Service
public class CardNames {
  private final Map<String, String> byOwner = new ConcurrentHashMap<>();
  private final boolean random;

  CardNames(@Value("${cards.random-names}") boolean random) {
    this.random = random;
  }

  String of(Greeting greeting) {
    String owner = greeting.getMetadata().getUid();
    return byOwner.computeIfAbsent(owner, uid -> "card-" + (random ? UUID.randomUUID() : uid));
  }

  int count() {
    return byOwner.size();
  }
}
