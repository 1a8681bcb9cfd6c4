package dev.kubesim.agent.internal.load;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.jar.JarFile;

/** A jar's list of service providers, read once. The JDK would open the jar again in every process that asks. */
final class ServiceFiles extends URLStreamHandler {
  private final URL original;
  private final byte[] content;

  private ServiceFiles(URL original, byte[] content) {
    this.original = original;
    this.content = content;
  }

  /** A URL that reads as {@code url} does. */
  static URL remembering(String name, URL url) throws IOException {
    if (!name.startsWith("META-INF/services/") || !url.getProtocol().equals("jar")) {
      return url;
    }
    try (InputStream in = url.openStream()) {
      return URL.of(URI.create(url.toString()), new ServiceFiles(url, in.readAllBytes()));
    }
  }

  @Override
  protected int hashCode(URL url) {
    return url.getFile().equals(original.getFile()) ? original.hashCode() : super.hashCode(url);
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    if (!url.getFile().equals(original.getFile())) {
      return URI.create(url.toString()).toURL().openConnection();
    }
    return new JarURLConnection(original) {
      @Override
      public void connect() {
        connected = true;
      }

      @Override
      public InputStream getInputStream() {
        return new ByteArrayInputStream(content);
      }

      @Override
      public long getContentLengthLong() {
        return content.length;
      }

      @Override
      public JarFile getJarFile() throws IOException {
        JarURLConnection real = (JarURLConnection) original.openConnection();
        real.setUseCaches(getUseCaches());
        return real.getJarFile();
      }
    };
  }
}
