package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import dev.kubesim.junit.SimTest;
import dev.kubesim.junit.Simulation;
import dev.kubesim.samples.greeting.GreetingReconciler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Starts a test as an IDE does, in a JVM that connects to its debugger. */
class BreakpointTest {
  static class Debugged {
    @SimTest(seeds = 2)
    void greets(Simulation sim) {
      sim.controller(GreetingReconciler::new).setup("manifests/greeting-crd.yaml").apply("manifests/hello.yaml").run();
    }

    public static void main(String[] args) {
      EngineTestKit.engine("junit-jupiter").selectors(selectClass(Debugged.class)).execute().testEvents()
          .assertStatistics(tests -> tests.succeeded(1));
    }
  }

  @Test
  @Timeout(600)
  void aDebuggerOfTheTestStopsInTheReconciler(@TempDir Path folder) throws Exception {
    ListeningConnector ide = Bootstrap.virtualMachineManager().listeningConnectors().stream()
        .filter(it -> it.name().equals("com.sun.jdi.SocketListen")).findFirst().orElseThrow();
    Map<String, Connector.Argument> settings = ide.defaultArguments();
    settings.get("localAddress").setValue("127.0.0.1");
    String port = ide.startListening(settings).replaceFirst(".*:", "");
    Path output = folder.resolve("output");
    Process test = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1", "-agentlib:jdwp=transport=dt_socket,server=n,suspend=y,address=127.0.0.1:" + port,
        "-cp", System.getProperty("java.class.path"), Debugged.class.getName()).redirectErrorStream(true)
        .redirectOutput(output.toFile()).start();
    try {
      int stops = stopsInReconcile(ide.accept(settings));

      assertThat(test.waitFor()).as(Files.readString(output)).isZero();
      assertThat(stops).as(Files.readString(output)).isGreaterThanOrEqualTo(2);
      assertThat(Files.readString(output)).doesNotContain("did not finish");
    } finally {
      test.destroyForcibly();
      ide.stopListening(settings);
    }
  }

  private static int stopsInReconcile(VirtualMachine jvm) throws Exception {
    ClassPrepareRequest loading = jvm.eventRequestManager().createClassPrepareRequest();
    loading.addClassFilter(GreetingReconciler.class.getName());
    loading.enable();
    int stops = 0;
    while (true) {
      EventSet events = jvm.eventQueue().remove();
      for (Event event : events) {
        if (event instanceof VMDisconnectEvent) {
          return stops;
        } else if (event instanceof ClassPrepareEvent loaded) {
          loaded.referenceType().methodsByName("reconcile").stream().filter(method -> !method.isBridge())
              .forEach(method -> jvm.eventRequestManager().createBreakpointRequest(method.location()).enable());
        } else if (event instanceof BreakpointEvent stop && stop.thread().frameCount() > 0) {
          stops++;
        }
      }
      events.resume();
    }
  }
}
