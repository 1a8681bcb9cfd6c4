package dev.kubesim.http.internal;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Base64;
import java.util.regex.Pattern;

/** Writes the file by which clients find the cluster. */
public final class Kubeconfig {
  private static final String TEMPLATE = """
      apiVersion: v1
      kind: Config
      clusters:
      - name: kubesim
        cluster:
          server: %s
          certificate-authority-data: %s
      users:
      - name: kubesim
        user:
          token: "%s"
      contexts:
      - name: kubesim
        context:
          cluster: kubesim
          user: kubesim
          namespace: default
      current-context: kubesim
      """;
  private static final Pattern SERVER = Pattern.compile("\\bserver\"?: *\"?([^\\s\",}]+)");

  private Kubeconfig() {}

  /** A kubeconfig for another cluster may hold the only copy of its credentials. */
  public static void checkReplaceable(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a directory, not a place for a kubeconfig");
    }
    String text = Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
    long servers = SERVER.matcher(text).results().count();
    if (servers > 1 || (servers == 1 && !text.contains("name: kubesim"))) {
      throw new IOException(file + " is the kubeconfig of another cluster: name a new file, or remove that one");
    }
  }

  public static void write(Path file, URI server, ServerCredentials credentials) throws IOException {
    Path folder = Files.createDirectories(file.toAbsolutePath().resolveSibling("").normalize());
    String authority =
        Base64.getEncoder().encodeToString(credentials.certificatePem().getBytes(StandardCharsets.UTF_8));
    // A temporary file is private to its owner from the start.
    Path draft = Files.createTempFile(folder, ".kubeconfig", ".tmp");
    try {
      Files.writeString(draft, TEMPLATE.formatted(server, authority, credentials.token()));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
