package dev.kubesim.engine.internal.service;

import dev.kubesim.agent.internal.ByteStream;
import dev.kubesim.agent.internal.Outside;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.engine.internal.http.Certificates;
import dev.kubesim.engine.internal.http.HttpCall;
import dev.kubesim.engine.internal.http.HttpOutcome;
import dev.kubesim.engine.internal.http.HttpRequest;
import dev.kubesim.engine.internal.http.HttpSession;
import dev.kubesim.engine.internal.http.Responder;
import dev.kubesim.engine.internal.http.Security;
import dev.kubesim.engine.internal.http.Tls;
import dev.kubesim.engine.internal.network.ApiServerNames;
import dev.kubesim.engine.internal.network.Link;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.world.Ending;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;

/** Where each process's connections lead, and the way in to its ports. */
public final class Sockets {

  private final EventLoop loop;
  private final Ending ending;
  private final Network network;
  private final FakeServices fakes;
  private final Choices handshakes;
  private final Map<Actor, Peer> hosts = new LinkedHashMap<>();
  private final Set<String> reached = new HashSet<>();
  private int attached;
  private int connections;

  public Sockets(EventLoop loop, Ending ending, Network network, FakeServices fakes, Choices handshakes) {
    this.loop = loop;
    this.ending = ending;
    this.network = network;
    this.fakes = fakes;
    this.handshakes = handshakes;
  }

  /** Gives a process an address, and a way to the servers of the run. */
  public void attach(Link link, SimProcess process, Sender.Finder senders) {
    hosts.values().removeIf(host -> !host.process.isAlive());
    Peer host = new Peer(link, process, senders);
    hosts.put(link.actor(), host);
    int number = attached++;
    process.network().setAddress("10.245." + (number / 250 % 250) + "." + (number % 250 + 1));
    process.network().setOutside(host);
  }

  /** Does nothing for a controller that is not a JVM. */
  public void setAddress(Actor actor, String ip) {
    live(actor).ifPresent(host -> host.process.network().setAddress(ip));
  }

  private Optional<Peer> live(Actor actor) {
    return Optional.ofNullable(hosts.get(actor)).filter(host -> host.process.isAlive());
  }

  /** Sends a request to a port of a process. It takes no time of its own, and leaves nothing in the trace. */
  public Cancellable call(Actor target, int port, Security security, HttpRequest request, Duration timeout,
      Consumer<HttpOutcome> done) {
    Peer host = live(target).orElse(null);
    if (host != null && host.link.isCutOff()) {
      return loop.schedule(timeout, () -> done.accept(new HttpOutcome.TimedOut()));
    }
    ByteStream stream = host == null ? null : host.process.network().connect(port).orElse(null);
    if (host == null || stream == null) {
      return loop.schedule(Duration.ZERO, () -> done.accept(new HttpOutcome.Refused()));
    }
    Map<String, String> headers = new HashMap<>(request.headers());
    headers.putIfAbsent("host",
        (security instanceof Security.Verified verified ? verified.serverName() : host.process.network().address())
            + ":" + port);
    TimedCall call = new TimedCall(host.link, done);
    call.parts.add(loop.schedule(timeout, () -> call.finish(new HttpOutcome.TimedOut())));
    call.parts.add(new HttpCall(stream, port, security,
        new HttpRequest(request.method(), request.uri(), headers, request.body()), handshakes.stream(connections++),
        call::heard));
    return call;
  }

  /** Says whether a port of a process accepts a connection, which is then closed. */
  public Cancellable probe(Actor target, int port, Consumer<Boolean> accepted) {
    Optional<ByteStream> stream =
        live(target).filter(host -> !host.link.isCutOff()).flatMap(host -> host.process.network().connect(port));
    stream.ifPresent(ByteStream::close);
    return loop.schedule(Duration.ZERO, () -> accepted.accept(stream.isPresent()));
  }

  private static final class TimedCall implements Cancellable {
    final List<Cancellable> parts = new ArrayList<>();
    private final Link link;
    private final Consumer<HttpOutcome> done;

    TimedCall(Link link, Consumer<HttpOutcome> done) {
      this.link = link;
      this.done = done;
    }

    void heard(HttpOutcome outcome) {
      if (!link.isCutOff()) {
        finish(outcome);
      }
    }

    void finish(HttpOutcome outcome) {
      cancel();
      done.accept(outcome);
    }

    @Override
    public void cancel() {
      parts.forEach(Cancellable::cancel);
    }
  }

  private final class Peer implements Outside {
    final Link link;
    final SimProcess process;
    private final Sender.Finder senders;

    Peer(Link link, SimProcess process, Sender.Finder senders) {
      this.link = link;
      this.process = process;
      this.senders = senders;
    }

    @Override
    public X509Certificate authority() {
      return Certificates.authority();
    }

    @Override
    public Route route(String host, int port) {
      Route route = find(host, port);
      return link.isCutOff() && !(route instanceof Route.Unknown) ? new Route.Dropped() : route;
    }

    private Route find(String name, int port) {
      if (ApiServerNames.contains(name)) {
        return network.isDown() ? new Route.Refused() : served(name, port, new ApiEndpoint(link, senders)::handle);
      }
      for (Peer other : hosts.values()) {
        if (!other.equals(this) && other.process.isAlive() && other.process.network().address().equals(name)) {
          return other.link.isCutOff() ? new Route.Dropped() : new Route.Forwarded(other.process, port);
        }
      }
      FakeProcess service = fakes.serviceAt(name).orElse(null);
      if (service != null) {
        ServiceCall.Ends ends = new ServiceCall.Ends(InetSocketAddress.createUnresolved(name, port),
            new InetSocketAddress(InetAddress.ofLiteral(process.network().address()), 0));
        return served(name, port,
            (request, responder) -> new ServiceCall(link, senders.ofCall(responder.writer()), service,
                ends, request, responder).send());
      }
      return new Route.Unknown();
    }

    private Route served(String name, int port, BiConsumer<HttpRequest, Responder> handler) {
      Choices choices = handshakes.stream(connections++);
      String server = name + ":" + port;
      return new Route.Served(stream -> HttpSession.serve(stream, () -> Tls.server(name, choices),
          handler.andThen((_, _) -> reached.add(server)), problem -> misunderstood(server, problem)));
    }

    /** A real server might have understood, so what the controller does next would prove nothing. */
    private void misunderstood(String server, IOException problem) {
      // A client that has got through before gave up this handshake for a reason of its own.
      if (link.isUp() && !(problem instanceof SSLException && reached.contains(server))) {
        ending.conclude(new Outcome.Unknown(
            link.actor().name() + " cannot talk to " + server + ": " + problem.getMessage(),
            "A simulated server speaks HTTP/1.1, with a certificate that the ServiceAccount's ca.crt vouches for."));
      }
    }
  }
}
