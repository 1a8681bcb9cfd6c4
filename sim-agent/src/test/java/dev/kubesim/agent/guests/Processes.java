package dev.kubesim.agent.guests;

import com.sun.net.httpserver.HttpServer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/** Programs that use what a process has to itself. The first argument picks one. */
public final class Processes {
  private static long starts = 10;
  private static String owner = "nobody";

  private Processes() {}

  interface Constants {
    List<String> SEEN = new ArrayList<>();
  }

  static final class Implementer implements Constants {}

  enum Singleton {
    INSTANCE;

    private final List<String> seen = new ArrayList<>();
    private long count;
  }

  public static void main(String[] args) throws Exception {
    Processes.class.getDeclaredMethod(args[0]).invoke(null);
  }

  static void statics() throws Exception {
    String name = System.getenv("HOSTNAME");
    starts++;
    Implementer.SEEN.add(name);
    Singleton.INSTANCE.seen.add(name);
    Singleton.valueOf("INSTANCE").count++;
    String before = System.setProperty("owner", name);
    Threads.pause();
    System.out.println(List.of(Processes.class.getDeclaredField("starts").get(null), Constants.SEEN,
        Singleton.INSTANCE.seen, Singleton.INSTANCE.count, String.valueOf(before), System.getProperty("owner")));
  }

  static void handle() throws Exception {
    VarHandle handle = MethodHandles.lookup().findStaticVarHandle(Processes.class, "owner", String.class);
    System.out.println(handle.compareAndSet("nobody", System.getenv("HOSTNAME")) + " " + owner);
  }

  static void defaults() throws Exception {
    String before = Locale.getDefault() + " " + ZoneId.systemDefault().normalized();
    Locale.setDefault(Locale.GERMANY);
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
    ManagementFactory.getPlatformMBeanServer().registerMBean(new StandardMBean(Threads::pause, Runnable.class),
        new ObjectName("shop:type=Pause"));
    Thread.sleep(250);
    RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
    System.out.println(List.of(before, "%.1f".formatted(0.5), ZoneId.systemDefault(), runtime.getName(),
        Instant.ofEpochMilli(runtime.getStartTime()), runtime.getUptime()));
  }

  static synchronized void classLock() throws Exception {
    synchronized (Processes.class) {
      System.out.println(System.getenv("HOSTNAME") + " locked " + Thread.holdsLock(Processes.class));
      Processes.class.wait(1);
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  static void exit() {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
    try {
      System.exit(7);
    } finally {
      System.out.println("finally");
    }
  }

  static void healthPort() throws Exception {
    HttpServer server = HttpServer.create(new InetSocketAddress(8080), 0);
    server.start();
    try (ServerSocket socket = new ServerSocket(8081)) {
      System.out.println(server.getAddress().getPort() + " " + socket.getLocalPort());
      socket.accept();
    }
  }

  static void connect() throws Exception {
    new Socket("database.invalid", 5432).close();
  }

  static void request() throws Exception {
    HttpClient.newHttpClient().send(HttpRequest.newBuilder(URI.create("http://billing.invalid/")).build(),
        HttpResponse.BodyHandlers.discarding());
  }
}
