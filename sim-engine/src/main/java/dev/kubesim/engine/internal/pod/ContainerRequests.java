package dev.kubesim.engine.internal.pod;

import dev.kubesim.agent.internal.Machine;
import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.ExecResult;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.controllers.PodAnswers;
import dev.kubesim.controllers.PodRule;
import dev.kubesim.engine.internal.explain.Secrets;
import dev.kubesim.engine.internal.loader.JvmCode;
import dev.kubesim.engine.internal.network.Kubelets;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Miss;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Answers the requests that an API server passes on to a kubelet: {@code exec} and {@code log}. */
public final class ContainerRequests implements Kubelets {
  private static final int NOT_IMPLEMENTED = 501;

  private final World world;
  private final PodHandlers handlers;
  private final Set<String> unanswered = new HashSet<>();

  public ContainerRequests(World world, Network network, Machine machine, JvmCode code) {
    this.world = world;
    this.handlers = new PodHandlers(world, network, machine, code);
  }

  private static boolean isOne(RequestTarget target) {
    return target.group().isEmpty() && List.of("pods/exec", "pods/log").contains(target.resource());
  }

  /** The server has the first word, so that RBAC applies. */
  @Override
  public Connection behind(Connection server, RequestTarget target, Work work, String callSite) {
    if (!isOne(target)) {
      return server;
    }
    return (request, receiver) -> server.send(request, new Receiver() {
      @Override
      public void onResponse(ApiResponse response) {
        if (response.code() == NOT_IMPLEMENTED) {
          answer(request, work, callSite, receiver::onResponse);
        } else {
          receiver.onResponse(response);
        }
      }

      @Override
      public void onWebhooksCalled() {
        receiver.onWebhooksCalled();
      }

      @Override
      public void onWebhooksReplied(List<WebhookReply> replies, Runnable rest) {
        receiver.onWebhooksReplied(replies, rest);
      }

      @Override
      public void onFailure(IOException cause) {
        receiver.onFailure(cause);
      }
    });
  }

  private void answer(ApiRequest request, Work work, String callSite, Consumer<ApiResponse> reply) {
    RequestTarget target = RequestTarget.of(request).orElseThrow();
    ApiResponse found = world.server().handle(ApiRequest.get(Sources.POD.path(target.namespace()) + "/"
        + URLEncoder.encode(target.name(), StandardCharsets.UTF_8)));
    if (!found.isSuccess()) {
      reply.accept(found);
      return;
    }
    ContainerTarget container = new ContainerTarget(target, found.object());
    Optional<ApiResponse> refusal = container.refusal(world.server());
    if (refusal.isPresent()) {
      reply.accept(refusal.get());
    } else if (target.subresource().equals("log")) {
      log(container, work, text -> reply.accept(container.logResponse(text)));
    } else {
      List<String> command = request.parameters("command");
      exec(container, command, work, result -> {
        world.trace().add(new Event.Called(work, target.name(), "exec", command,
            result.exitCode() == 0 ? "" : "exit code " + result.exitCode(), callSite, Optional.empty()));
        reply.accept(container.execResponse(result));
      });
    }
  }

  private void exec(ContainerTarget container, List<String> command, Work work, Consumer<ExecResult> done) {
    for (PodAnswers answers : answersOf(container)) {
      Optional<ExecResult> fixed = answers.to(command);
      if (fixed.isPresent()) {
        done.accept(fixed.get());
        return;
      }
      if (answers.handler().isPresent()) {
        handlers.exec(address(answers.handler().get(), container), command, done);
        return;
      }
    }
    warn(work, "exec " + command.getFirst(), "runs \"" + String.join(" ", command) + "\" in the container "
        + container.name() + ", and no rule in cluster.pods answers that; it succeeded with no output");
    done.accept(new ExecResult("", "", 0));
  }

  private void log(ContainerTarget container, Work work, Consumer<String> done) {
    for (PodAnswers answers : answersOf(container)) {
      if (answers.log().isPresent()) {
        done.accept(answers.log().get());
        return;
      }
      if (answers.handler().filter(handlers::hasLog).isPresent()) {
        handlers.log(address(answers.handler().orElseThrow(), container), done);
        return;
      }
    }
    warn(work, "log " + container.name(),
        "reads the log of the container " + container.name() + ", and no rule in cluster.pods gives one; it was empty");
    done.accept("");
  }

  private static PodHandlers.Address address(String handler, ContainerTarget container) {
    return new PodHandlers.Address(handler, container.pod(), container.name());
  }

  private List<PodAnswers> answersOf(ContainerTarget container) {
    return world.scenario().cluster().pods().stream().filter(rule -> rule.matches(container.pod(), container.image()))
        .map(PodRule::answers).toList();
  }

  /** A search gives one warning of each sort, however its commands' arguments vary. */
  private void warn(Work work, String sort, String what) {
    String controller = work.actor().controller();
    if (unanswered.add(controller + " " + sort)) {
      world.notes().note(controller + " " + sort,
          Miss.warning(controller + " " + Phrases.shortened(new Secrets(world).mask(what))));
    }
  }
}
