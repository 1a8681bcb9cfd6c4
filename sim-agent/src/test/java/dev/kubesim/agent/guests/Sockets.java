package dev.kubesim.agent.guests;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Programs that use sockets. The first argument names one. */
public final class Sockets {
  private Sockets() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "blocking" -> blocking();
      case "selecting" -> selecting();
      case "bulk" -> bulk();
      case "http" -> http();
      case "serve" -> serve();
      case "call" -> call(args[1]);
      case "unanswered" -> unanswered();
      case "identity" -> identity();
      case "udp" -> new DatagramSocket().close();
      case "unix" -> SocketChannel.open(StandardProtocolFamily.UNIX).close();
      case "sidecar" -> new Socket("localhost", Integer.parseInt(args[1])).close();
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static void attempt(Callable<?> action) {
    try {
      System.out.println(action.call());
    } catch (Exception e) {
      System.out.println(e.getClass().getSimpleName() + (e.getMessage() == null ? "" : ": " + e.getMessage()));
    }
  }

  private static void blocking() throws IOException {
    try (ServerSocket server = new ServerSocket(80);
        Socket client = new Socket("localhost", 80);
        Socket accepted = server.accept()) {
      attempt(() -> new ServerSocket(80));
      System.out.println(accepted.getPort() == client.getLocalPort());
      client.setSoTimeout(60_000);
      long before = System.nanoTime();
      attempt(client.getInputStream()::read);
      System.out.println(Duration.ofNanos(System.nanoTime() - before));
      accepted.getOutputStream().write(7);
      accepted.shutdownOutput();
      attempt(client.getInputStream()::read);
      attempt(client.getInputStream()::read);
      client.setSoLinger(true, 0);
      client.getInputStream().close();
      attempt(accepted.getInputStream()::read);
    }
    attempt(() -> new Socket("localhost", 80));
  }

  private static void selecting() throws Exception {
    try (Selector selector = Selector.open(); ServerSocketChannel server = ServerSocketChannel.open()) {
      server.bind(null).configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
      System.out.println(selector.wakeup().select() + " " + selector.select(1000) + " " + server.accept());
      SocketChannel client = SocketChannel.open(new InetSocketAddress("localhost", server.socket().getLocalPort()));
      System.out.println(selector.select(key -> System.out.println("acceptable " + key.isAcceptable())));
      SocketChannel accepted = server.accept();
      SelectionKey key = accepted.configureBlocking(false).register(selector, SelectionKey.OP_READ);
      client.socket().getOutputStream().write(new byte[3]);
      System.out.println(selector.select() + " " + key.isReadable() + " " + accepted.read(ByteBuffer.allocate(9)));
      key.cancel();
      selector.selectNow();
      System.out.println(accepted.isRegistered());
      Thread.currentThread().interrupt();
      attempt(() -> client.read(ByteBuffer.allocate(1)));
      System.out.println(Thread.interrupted() + " " + client.socket().isClosed());
    }
  }

  private static void bulk() throws Exception {
    byte[] sent = new byte[10 << 20];
    new Random(1).nextBytes(sent);
    try (ServerSocket server = new ServerSocket(80); Socket client = new Socket("localhost", 80)) {
      FutureTask<byte[]> reader = new FutureTask<>(() -> {
        Thread.sleep(5000);
        return server.accept().getInputStream().readAllBytes();
      });
      new Thread(reader).start();
      long before = System.nanoTime();
      client.getOutputStream().write(sent);
      client.shutdownOutput();
      System.out
          .println(Duration.ofNanos(System.nanoTime() - before).toSeconds() + " " + Arrays.equals(sent, reader.get()));
    }
  }

  private static HttpServer serve() throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress(8080), 0);
    server.createContext("/", exchange -> {
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(exchange.getRequestURI().getPath().getBytes(StandardCharsets.UTF_8));
      exchange.close();
    });
    server.createContext("/never", _ -> {});
    server.start();
    return server;
  }

  private static void http() throws Exception {
    HttpServer server = serve();
    try (HttpClient client = HttpClient.newHttpClient()) {
      for (String path : List.of("/a", "/b", "/never")) {
        long before = System.nanoTime();
        attempt(() -> client.send(
            HttpRequest.newBuilder(URI.create("http://localhost:8080" + path)).timeout(Duration.ofSeconds(20)).build(),
            HttpResponse.BodyHandlers.ofString()).body());
        System.out.println(Duration.ofNanos(System.nanoTime() - before).toSeconds());
      }
    }
    System.out.println(HttpClient.newHttpClient().sendAsync(
        HttpRequest.newBuilder(URI.create("http://localhost:8080/later")).build(), HttpResponse.BodyHandlers.ofString())
        .get().body());
    call("http://localhost:8080/c");
    call("http://localhost:8080/d");
    server.stop(0);
  }

  private static void call(String url) {
    attempt(() -> {
      try (InputStream in = URI.create(url).toURL().openStream()) {
        return new String(in.readAllBytes(), StandardCharsets.UTF_8);
      }
    });
  }

  /** The JDK works out the time that is left, so with a real clock some attempts would be a millisecond shorter. */
  private static void unanswered() throws IOException {
    long before = System.nanoTime();
    for (int i = 0; i < 3000; i++) {
      try (Socket socket = new Socket()) {
        socket.connect(new InetSocketAddress("peer.test", 80), 10);
      } catch (SocketTimeoutException e) {
        System.out.println(e.getMessage());
      }
    }
    System.out.println(Duration.ofNanos(System.nanoTime() - before));
  }

  private static void identity() throws IOException {
    System.out.println(InetAddress.getLocalHost());
    for (NetworkInterface it : NetworkInterface.networkInterfaces().toList()) {
      System.out
          .println(it.getName() + " " + it.getInterfaceAddresses().getFirst().getAddress() + " " + it.isLoopback());
    }
  }
}
