package dev.kubesim.samples.http;

import com.sun.net.httpserver.HttpServer;
import io.vertx.core.Vertx;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/** Servers that answer with the request's path. */
final class Servers {
  private Servers() {}

  static void start(String kind, int port) throws IOException, LifecycleException {
    switch (kind) {
      case "jdk" -> {
        HttpServer server = HttpServer.create(new InetSocketAddress(port), 0);
        server.createContext("/", new Echo());
        server.start();
      }
      case "vertx" -> Vertx.vertx().createHttpServer()
          .requestHandler(request -> request.response().end(request.path().substring(1))).listen(port)
          .toCompletionStage().toCompletableFuture().join();
      case "tomcat" -> tomcat(port);
      default -> throw new IllegalArgumentException(kind);
    }
  }

  private static void tomcat(int port) throws LifecycleException {
    Tomcat tomcat = new Tomcat();
    tomcat.setPort(port);
    tomcat.getConnector();
    Tomcat.addServlet(tomcat.addContext("", null), "echo", new HttpServlet() {
      @Override
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.getWriter().print(request.getRequestURI().substring(1));
      }
    }).addMapping("/*");
    tomcat.start();
  }
}
