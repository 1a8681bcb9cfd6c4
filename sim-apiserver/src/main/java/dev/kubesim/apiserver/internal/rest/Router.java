package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.RequestTarget.Verb;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.internal.access.Access;
import dev.kubesim.apiserver.internal.access.AccessReviews;
import dev.kubesim.apiserver.internal.access.Authorizer;
import dev.kubesim.apiserver.internal.access.Impersonation;
import dev.kubesim.apiserver.internal.discovery.Discovery;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.shared.EventBacklog;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.internal.syntax.Uri;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Decides who is asking for what, and hands the request to the code for its verb. */
public final class Router {
  private static final Cancellable FINISHED = () -> {};
  private static final Duration OWN_RETRY = Duration.ofSeconds(5);

  private final ServerState cluster;
  private final Authorizer authorizer;
  private final AdmissionChain admission;
  private final Writes writes;
  private final StoredSetUp setUp;
  private final EventBacklog events;
  private final Deletes deletes;
  private final ScaleSubresource scales;
  private final PodActions podActions;
  private final Tokens tokens;
  private final Lists lists;
  private final Watches watches;
  private final DefinitionController definitions;
  private boolean catchingUp;

  public Router(ServerState cluster) {
    this.cluster = cluster;
    authorizer = new Authorizer(cluster.store());
    admission = new AdmissionChain(cluster, authorizer);
    writes = new Writes(cluster, admission);
    setUp = new StoredSetUp(cluster, admission);
    events = new UnreadEvents(cluster, admission);
    deletes = new Deletes(cluster, admission, writes);
    scales = new ScaleSubresource(cluster, admission, writes);
    podActions = new PodActions(cluster, admission, deletes);
    tokens = new Tokens(cluster);
    lists = new Lists(cluster);
    watches = new Watches(cluster, lists);
    definitions = new DefinitionController(cluster, watches, this::sendOwn);
  }

  public EventBacklog eventBacklog() {
    return events;
  }

  public Cancellable send(ApiRequest request, User user, Receiver receiver) {
    RequestTarget target = target(request);
    if (target == null || target.verb() != Verb.WATCH) {
      Attempts attempts = new Attempts(cluster, () -> respond(request, target, user), this::settled, receiver);
      attempts.next();
      return attempts;
    }
    Cancellable watch;
    try {
      Call call = call(request, target, Impersonation.resolve(request.headers(), user, authorizer), new ArrayList<>());
      Form form = form(request, target);
      events.noteWatcher(call.type());
      watch = watches.open(call, form.stream(call, this::now), receiver);
    } catch (ApiFailure failure) {
      receiver.onResponse(failure.toResponse());
      return FINISHED;
    }
    watches.deliver();
    return watch;
  }

  public ApiResponse handle(ApiRequest request, User user) {
    RequestTarget target = target(request);
    if (target != null && target.verb() == Verb.WATCH) {
      throw new IllegalArgumentException("a watch has no single answer, so it needs send(): " + request.uri());
    }
    if (request.method().equals("GET")) {
      return cluster.observe(() -> respond(request, target, user));
    }
    List<ApiResponse> answers = new ArrayList<>(1);
    new Attempts(cluster, () -> respond(request, target, user), this::settled, Receiver.of(answers::add)).next();
    return answers.isEmpty()
        ? ApiResponse.failure(504, "Timeout", "Timeout: the request waits for a webhook, and may still succeed")
        : answers.get(0);
  }

  /** A request of the controllers inside the server. They try again for as long as a webhook is in their way. */
  private void sendOwn(ApiRequest request) {
    new Attempts(cluster, () -> respond(request, target(request), User.ADMIN), this::settled, Receiver.of(response -> {
      if (!response.isSuccess() && response.code() != 404) {
        cluster.scheduler().schedule(OWN_RETRY, () -> sendOwn(request));
      }
    })).next();
  }

  public void restore(JsonObject object) {
    Resource resource = cluster.registry().findKind(object.text("apiVersion"), object.text("kind"))
        .orElseThrow(() -> new IllegalArgumentException("the server has no kind " + object.text("kind")));
    setUp.end();
    cluster.store().restore(resource.storage(), cluster.toStorage(object, resource));
    definitions.catchUp();
  }

  private static @Nullable RequestTarget target(ApiRequest request) {
    return RequestTarget.of(request).orElse(null);
  }

  private ApiResponse settled(ApiResponse response) {
    if (!catchingUp) {
      catchingUp = true;
      try {
        setUp.include(definitions::catchUp);
      } finally {
        catchingUp = false;
      }
      watches.deliver();
    }
    return response;
  }

  private ApiResponse respond(ApiRequest request, @Nullable RequestTarget target, User sender) {
    List<String> warnings = new ArrayList<>(0);
    Answer answer;
    try {
      User user = Impersonation.resolve(request.headers(), sender, authorizer);
      if (target == null) {
        Uri uri = Uri.parse(request.uri()).orElseThrow(() -> ApiFailure.badRequest("the URI has a bad escape"));
        authorizer.require(user, Access.ofPath(request.method().toLowerCase(Locale.ROOT), uri.path()));
        return Discovery.answer(request, uri, cluster.registry());
      }
      Call call = call(request, target, user, warnings);
      if (target.subresource().equals("log") && podActions.hasNoLog(call)) {
        return new ApiResponse(204, "text/plain", List.of(), Body.NONE);
      }
      answer = answer(call, form(request, target));
    } catch (ApiFailure failure) {
      if (failure.isNoSuchPath() && isUnclaimed(request)) {
        return new ApiResponse(404, "text/plain; charset=utf-8", List.of(),
            new Body.Bytes("404 page not found\n".getBytes(StandardCharsets.UTF_8)));
      }
      answer = new Answer(failure.code(), failure.toStatus());
    }
    return new ApiResponse(answer.code(), "application/json",
        warnings.isEmpty() ? List.of() : warnings.stream().distinct().toList(), new Body.Tree(answer.body()));
  }

  /** No part of the real server claims such a path, so its answer is not even a {@code Status}. */
  private static boolean isUnclaimed(ApiRequest request) {
    List<String> path = Uri.parse(request.uri()).map(Uri::segments).orElse(List.of());
    if (path.size() > 1 && path.get(0).equals("apis")) {
      return BuiltinResources.REGISTRY.served().stream()
          .noneMatch(resource -> resource.type().group().equals(path.get(1)));
    }
    return !path.isEmpty() && !path.get(0).equals("api");
  }

  private static Form form(ApiRequest request, RequestTarget target) {
    return Form.accepted(request.headers().getOrDefault("accept", ""),
        target.verb() == Verb.LIST || target.verb() == Verb.DELETE_COLLECTION);
  }

  private Call call(ApiRequest request, RequestTarget target, User user, List<String> warnings) {
    Access access = Access.of(target);
    authorizer.require(user, access);
    Resource resource = cluster.registry().find(target.group(), target.version(), target.plural());
    if (resource == null || !resource.isServed()) {
      throw ApiFailure.noSuchPath();
    }
    boolean placed = resource.type().namespaced() != target.namespace().isEmpty();
    boolean acrossNamespaces = !placed && target.namespace().isEmpty() && target.name().isEmpty();
    String subresource = Call.upTo(target.subresource(), '/');
    JsonObject endpoint = subresource.isEmpty() ? resource.discovery() : resource.subresources().get(subresource);
    if (endpoint == null && placed && resource.isCustom()) {
      throw ApiFailure.notFound(resource.type(), target.name());
    }
    if (endpoint == null || !(placed || acrossNamespaces)
        || !(subresource.equals(target.subresource()) || subresource.equals("proxy"))) {
      throw ApiFailure.noSuchPath();
    }
    boolean wellAimed = switch (target.verb()) {
      case LIST, WATCH, GET, DELETE -> true;
      case CREATE -> placed && target.name().isEmpty() == subresource.isEmpty();
      case UPDATE, PATCH -> !target.name().isEmpty();
      case DELETE_COLLECTION -> placed;
    };
    if (!wellAimed || !endpoint.array("verbs").items().contains(Json.of(access.verb()))) {
      throw ApiFailure.methodNotAllowed();
    }
    if (!NameRules.pathSegment(target.name()).isEmpty()) {
      throw ApiFailure.badRequest("Name parameter invalid: " + Json.of(target.name()));
    }
    if (resource.type().kind().equals("Endpoints") && !resource.isCustom()) {
      warnings.add("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice");
    }
    if (resource.definition().flag("deprecated")) {
      warnings.add(resource.definition().has("deprecationWarning")
          ? resource.definition().text("deprecationWarning")
          : resource.type().apiVersion() + " " + resource.type().kind() + " is deprecated");
    }
    return new Call(request, target, user, resource, target.query().containsKey("dryRun"), warnings);
  }

  private Answer answer(Call call, Form form) {
    Verb verb = call.target().verb();
    if (verb == Verb.CREATE || verb == Verb.UPDATE || verb == Verb.PATCH) {
      call.checkWriteOptions();
    }
    String subresource = call.target().subresource();
    return switch (subresource) {
      case "" -> call.resource().isStored() ? onObjects(call, form) : unstored(call);
      case "status", "finalize", "approval", "resize", "ephemeralcontainers" -> onObjects(call, form);
      case "scale" -> new Answer(200,
          form.one(call,
              verb == Verb.GET ? scales.get(call) : scales.update(call),
              now()));
      case "token" -> tokens.issue(call);
      case "binding" -> podActions.bind(call);
      case "eviction" -> podActions.evict(call);
      default -> {
        if (!subresource.equals("log")) {
          admission.admitConnection(call);
        }
        throw ApiFailure.notModelled(call.type().plural() + "/" + subresource);
      }
    };
  }

  private Answer unstored(Call call) {
    String kind = call.type().kind();
    if (kind.equals("Binding")) {
      return podActions.bind(call);
    }
    if (kind.equals("TokenReview")) {
      return tokens.review(call);
    }
    if (!AccessReviews.answers(kind)) {
      throw ApiFailure.notModelled(call.type().plural());
    }
    JsonObject review = Bodies.decode(call, call.resource().codec());
    return new Answer(201, AccessReviews.answer(review, call.target().namespace(), call.user(), authorizer));
  }

  private Answer onObjects(Call call, Form form) {
    Verb verb = call.target().verb();
    if (verb == Verb.LIST || verb == Verb.DELETE_COLLECTION) {
      Lists.Page page = lists.list(call);
      if (verb == Verb.DELETE_COLLECTION) {
        deletes.deleteAll(call, page.items());
      }
      return new Answer(200, form.list(call, page, now()));
    }
    Answer answer = switch (verb) {
      case CREATE -> setUp.write(call, () -> writes.create(call));
      case UPDATE, PATCH -> setUp.write(call, () -> writes.update(call));
      case DELETE -> deletes.answer(call);
      default -> {
        lists.reachedVersion(call.target().parameter("resourceVersion"));
        yield new Answer(200, cluster.require(call.resource(), call.key()));
      }
    };
    return new Answer(answer.code(), form.one(call, answer.body(), now()));
  }

  private Instant now() {
    return cluster.scheduler().instant();
  }
}
