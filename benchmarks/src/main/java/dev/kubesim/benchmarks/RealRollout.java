package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A rollout on a real cluster on loopback, through kubectl, in a namespace of its own. */
final class RealRollout implements Rollout {
  private static final Pattern LOOPBACK =
      Pattern.compile("https?://(localhost|127(\\.[0-9]{1,3}){3}|\\[::1])(:[0-9]+)?/?");

  private final Path kubeconfig;
  private String namespace = "default";

  /** Refuses a server that is not on loopback, before anything is sent to it. */
  RealRollout(Path kubeconfig) throws IOException, InterruptedException {
    if (!Files.isRegularFile(kubeconfig)) {
      throw new IOException("there is no kubeconfig at " + kubeconfig);
    }
    this.kubeconfig = kubeconfig;
    requireLoopback(kubectl("", "config", "view", "--minify", "-o=jsonpath={.clusters[0].cluster.server}"));
  }

  static void requireLoopback(String server) throws IOException {
    if (!LOOPBACK.matcher(server).matches()) {
      throw new IOException("refusing to load \"" + server + "\", which is not on loopback");
    }
  }

  @Override
  public Duration time(int replicas) throws IOException, InterruptedException {
    if (!kubectl("", "get", "nodes", "-o=jsonpath={.items[*].status.conditions[?(@.type=='Ready')].status}")
        .contains("True")) {
      throw new IOException("the cluster has no Ready Node; it needs kubelets, or something that stands in for them");
    }
    namespace = kubectl("""
        {"apiVersion": "v1", "kind": "Namespace", "metadata": {"generateName": "kubesim-rollout-"}}""", "create", "-f=-",
        "-o=jsonpath={.metadata.name}");
    try {
      return Rollout.super.time(replicas);
    } finally {
      kubectl("", "delete", "namespace", namespace, "--wait=false");
    }
  }

  @Override
  public void rollOut(JsonObject deployment) throws IOException, InterruptedException {
    kubectl(deployment.toString(), "apply", "--server-side", "--validate=false", "-f=-");
    kubectl("", "rollout", "status", "deployment/" + NAME, "--timeout=15m");
  }

  private String kubectl(String input, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("kubectl", "--kubeconfig=" + kubeconfig, "--namespace=" + namespace));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input.getBytes(StandardCharsets.UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("this command failed: " + String.join(" ", command));
    }
    return output;
  }
}
