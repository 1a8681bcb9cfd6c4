package dev.kubesim.cli;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.ClassPrepareRequest;
import java.net.ConnectException;
import java.util.Map;

/** Stands for a person with an IDE. */
final class Debugger {
  private Debugger() {}

  /** Pauses at each call of a method until the JVM ends, and gives the number of pauses. */
  static int stopAt(int port, String type, String method) throws Exception {
    AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
        .filter(it -> it.name().equals("com.sun.jdi.SocketAttach")).findFirst().orElseThrow();
    Map<String, Connector.Argument> address = connector.defaultArguments();
    address.get("hostname").setValue("127.0.0.1");
    address.get("port").setValue(Integer.toString(port));
    VirtualMachine jvm = attach(connector, address);
    ClassPrepareRequest loading = jvm.eventRequestManager().createClassPrepareRequest();
    loading.addClassFilter(type);
    loading.enable();
    int pauses = 0;
    try {
      while (true) {
        EventSet events = jvm.eventQueue().remove();
        for (Event event : events) {
          if (event instanceof ClassPrepareEvent loaded) {
            loaded.referenceType().methodsByName(method)
                .forEach(it -> jvm.eventRequestManager().createBreakpointRequest(it.location()).enable());
          } else if (event instanceof BreakpointEvent stop && stop.thread().frameCount() > 0) {
            pauses++;
            Thread.sleep(100);
          }
        }
        events.resume();
      }
    } catch (VMDisconnectedException ended) {
      return pauses;
    }
  }

  /** The worker needs a moment to start. */
  private static VirtualMachine attach(AttachingConnector connector, Map<String, Connector.Argument> address)
      throws Exception {
    while (true) {
      try {
        return connector.attach(address);
      } catch (ConnectException notYet) {
        Thread.sleep(100);
      }
    }
  }
}
