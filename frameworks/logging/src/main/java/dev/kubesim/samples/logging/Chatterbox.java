package dev.kubesim.samples.logging;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.logging.log4j.LogManager;
import org.slf4j.LoggerFactory;

/** Logs more than any of its queues holds, and then publishes how many lines have reached each of its files. */
public final class Chatterbox {
  private static final int LINES = 300;

  private Chatterbox() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    for (int line = 0; line < LINES; line++) {
      LogManager.getLogger("queued").info("Line {}", line);
      LogManager.getLogger("ring").info("Line {}", line);
      LoggerFactory.getLogger("logback").info("Line {}", line);
    }
    Thread.sleep(1000);
    ConfigMapBuilder counts = new ConfigMapBuilder().withNewMetadata().withName("lines").endMetadata();
    for (String name : List.of("queued", "ring", "logback")) {
      counts.addToData(name, String.valueOf(Files.readAllLines(Path.of("logs", name + ".log")).size()));
    }
    KubernetesClient client = new KubernetesClientBuilder().build();
    client.resource(counts.build()).forceConflicts().serverSideApply();
    Thread.currentThread().join();
  }
}
