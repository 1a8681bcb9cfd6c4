package dev.kubesim.engine.internal.http;

import com.sun.net.httpserver.Authenticator;
import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpPrincipal;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A request as a {@link HttpHandler} takes it. The response is held back until it is whole. */
public final class HandlerExchange extends HttpExchange {
  private final HttpRequest request;
  private final HttpHandler handler;
  private final InetSocketAddress local;
  private final InetSocketAddress remote;
  private final Consumer<HttpResponse> whenWhole;
  private final Headers requestHeaders = new Headers();
  private final Headers responseHeaders = new Headers();
  private final Map<String, Object> attributes = new HashMap<>();
  private final ByteArrayOutputStream content = new ByteArrayOutputStream();
  private InputStream in;
  private OutputStream out = new ResponseBody();
  private int code = -1;
  private long length;
  private boolean whole;

  public HandlerExchange(HttpRequest request, HttpHandler handler, InetSocketAddress local, InetSocketAddress remote,
      Consumer<HttpResponse> whenWhole) {
    this.request = request;
    this.handler = handler;
    this.local = local;
    this.remote = remote;
    this.whenWhole = whenWhole;
    this.in = new ByteArrayInputStream(request.body());
    request.headers().forEach(requestHeaders::add);
  }

  @Override
  public void sendResponseHeaders(int status, long bodyLength) throws IOException {
    if (code != -1) {
      throw new IOException("headers already sent");
    }
    code = status;
    length = bodyLength;
    if (length < 0 || !Wire.allowsBody(code) || request.method().equals("HEAD")) {
      finish();
    }
  }

  private void finish() {
    if (!whole) {
      whole = true;
      Map<String, String> headers = new HashMap<>();
      responseHeaders.forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join("\n", values)));
      whenWhole.accept(new HttpResponse(code, headers, content.toByteArray()));
    }
  }

  @Override
  public void close() {
    try {
      out.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class ResponseBody extends OutputStream {
    @Override
    public void write(int one) throws IOException {
      write(new byte[]{(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
      if (code == -1) {
        throw new IOException("response headers not sent yet");
      }
      if (count > 0 && (whole || (length > 0 && content.size() + count > length))) {
        throw new IOException("too many bytes to write to stream");
      }
      content.write(bytes, offset, count);
      if (length > 0 && content.size() == length) {
        finish();
      }
    }

    @Override
    public void close() throws IOException {
      if (!whole && (code == -1 || content.size() < length)) {
        throw new IOException(code == -1 ? "response headers not sent yet" : "insufficient bytes written to stream");
      }
      finish();
    }
  }

  @Override
  public Headers getRequestHeaders() {
    return requestHeaders;
  }

  @Override
  public Headers getResponseHeaders() {
    return responseHeaders;
  }

  @Override
  public URI getRequestURI() {
    return URI.create(request.uri());
  }

  @Override
  public String getRequestMethod() {
    return request.method();
  }

  @Override
  public InputStream getRequestBody() {
    return in;
  }

  @Override
  public OutputStream getResponseBody() {
    return out;
  }

  @Override
  public void setStreams(@Nullable InputStream otherIn, @Nullable OutputStream otherOut) {
    in = Objects.requireNonNullElse(otherIn, in);
    out = Objects.requireNonNullElse(otherOut, out);
  }

  @Override
  public int getResponseCode() {
    return code;
  }

  @Override
  public InetSocketAddress getRemoteAddress() {
    return remote;
  }

  @Override
  public InetSocketAddress getLocalAddress() {
    return local;
  }

  @Override
  public String getProtocol() {
    return "HTTP/1.1";
  }

  @Override
  public @Nullable Object getAttribute(String name) {
    return attributes.get(name);
  }

  @Override
  public void setAttribute(String name, Object value) {
    attributes.put(name, value);
  }

  @Override
  public @Nullable HttpPrincipal getPrincipal() {
    return null;
  }

  @Override
  public HttpContext getHttpContext() {
    return new Root();
  }

  /** The handler answers every path, and belongs to no server. */
  private final class Root extends HttpContext {
    @Override
    public HttpHandler getHandler() {
      return handler;
    }

    @Override
    public String getPath() {
      return "/";
    }

    @Override
    public Map<String, Object> getAttributes() {
      return attributes;
    }

    @Override
    public List<Filter> getFilters() {
      return List.of();
    }

    @Override
    public @Nullable Authenticator getAuthenticator() {
      return null;
    }

    @Override
    public void setHandler(HttpHandler other) {
      throw hasNoServer();
    }

    @Override
    public Authenticator setAuthenticator(Authenticator other) {
      throw hasNoServer();
    }

    @Override
    public HttpServer getServer() {
      throw hasNoServer();
    }

    private static UnsupportedOperationException hasNoServer() {
      return new UnsupportedOperationException("a service's handler has no HttpServer to configure");
    }
  }
}
