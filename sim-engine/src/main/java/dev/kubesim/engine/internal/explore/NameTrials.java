package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.ClusterState;
import dev.kubesim.engine.internal.compare.ResourceId;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Step;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The trials that give a resource another name or namespace, or company. */
final class NameTrials {
  private static final String ELSEWHERE = "team-b";
  private static final int LONGEST_LABEL = 63;
  private static final int LONGEST_NAME = 253;
  private static final int MANY = 8;

  private final Start start;
  private final Resource resource;
  private final List<SpecEdit> edits;
  private final Optional<SpecEdit> harmful;
  private final boolean servedElsewhere;

  NameTrials(Start start, EditQueue queue) {
    this.start = start;
    this.resource = queue.resource();
    this.edits = Stream.concat(queue.fullest().stream(), queue.plain(8).stream().filter(it -> it.input().isEmpty())
        .sorted(Comparator.comparing(SpecEdit::sense).thenComparing(it -> it.kind() != Variation.Kind.ADD_FIELD)))
        .toList();
    this.harmful = start.edits(resource, resource.spec()).stream()
        .filter(it -> it.sense() == Candidate.Sense.HARMFUL && isAccepted(resource.withSpec(it.to()))).findFirst();
    this.servedElsewhere = resource.type().namespaced()
        && start.probes().stateAfter(elsewhere(new Script(start)).settle().trial(0).scenario())
            .filter(this::isServedElsewhere).isPresent();
  }

  private boolean isServedElsewhere(ClusterState state) {
    ResourceId id = resource.in(ELSEWHERE).id();
    return state.resource(id).filter(it -> it.reconciled() || it.object().has("status")).isPresent()
        || state.children().values().stream().anyMatch(child -> Metadata.namespace(child.object()).equals(ELSEWHERE));
  }

  private static Resource namespace(String name) {
    return new Resource(new ResourceType("", "v1", "Namespace", "namespaces", false),
        JsonObject.EMPTY.with("apiVersion", "v1").with("kind", "Namespace").withPath(Json.of(name), "metadata",
            "name"));
  }

  /** Creates the resource in another namespace, with all that stands beside it in its own. */
  private Script elsewhere(Script script) {
    return elsewhere(script, resource);
  }

  private Script elsewhere(Script script, Resource namesake) {
    Stream<Resource> beside = Stream.concat(start.inputs(resource).stream(), start.resources().stream()
        .filter(it -> !it.type().equals(resource.type()) && it.namespace().equals(resource.namespace())));
    return script.create(namespace(ELSEWHERE)).create(Stream
        .concat(beside.filter(it -> it.namespace().equals(resource.namespace())), Stream.of(namesake))
        .map(it -> it.in(ELSEWHERE)).toList());
  }

  /** With {@code differs}, it has another spec, so that whatever the two share by mistake shows. */
  Optional<Script> namesake(boolean differs) {
    if (!servedElsewhere || (differs && edits.isEmpty())) {
      return Optional.empty();
    }
    Resource other = (differs ? resource.withSpec(edits.getFirst().to()) : resource).in(ELSEWHERE);
    Script script = elsewhere(new Script(start).install().given(Variation.Kind.NAMESAKE), other);
    return Optional
        .of(together(script, resource, other, differs ? edits.getFirst().sense() : Candidate.Sense.MEANINGFUL));
  }

  /** The second's name begins with the first's. Then the first goes, which must take nothing of the second's along. */
  Optional<Script> sibling(int edit) {
    if (edit > 0 && edit > edits.size()) {
      return Optional.empty();
    }
    Resource other = resource.named(resource.name() + "-2");
    Resource second = edit == 0 ? other : other.withSpec(edits.get(edit - 1).to());
    // What one spec leaves behind in the operator shows in a resource that comes later, and does not ask for it.
    boolean variedFirst = edit % 2 == 1;
    Script script = variedFirst
        ? new Script(start).given(Variation.Kind.SIBLING).install(resource, second).create(resource)
        : new Script(start).install().given(Variation.Kind.SIBLING).create(second);
    return Optional.of(second).filter(this::isAccepted).map(_ -> together(script, second, resource,
        edit == 0 ? Candidate.Sense.MEANINGFUL : edits.get(edit - 1).sense()));
  }

  /** One that comes first, and whose Pods never start, must not hold up another. */
  Optional<Script> failingSibling() {
    Resource other = resource.named(resource.name() + "-2");
    return harmful.filter(_ -> isAccepted(other)).map(edit -> new Script(start).given(Variation.Kind.SIBLING)
        .install(resource, other.withSpec(edit.to())).then().create(resource).judge(resource));
  }

  private Script together(Script script, Resource staying, Resource going, Candidate.Sense sense) {
    script.settle().fresh(staying).fresh(going).served(staying, sense).served(going, sense);
    return script.vary(Variation.Kind.DELETE).delete(going).settle().fresh(staying);
  }

  Optional<Script> many() {
    List<Resource> all =
        IntStream.rangeClosed(1, MANY).mapToObj(n -> resource.named(resource.name() + "-" + n)).toList();
    Script script = new Script(start).install().given(Variation.Kind.MANY).add(at -> new Step.Create(
        List.of(new Manifest(resource.object(), at)), Optional.empty(), OptionalInt.of(MANY), at)).settle();
    all.forEach(script::served);
    return Optional.of(script.fresh(resource).fresh(all.getFirst()).fresh(all.getLast()))
        .filter(_ -> isAccepted(all.getFirst()));
  }

  Optional<Script> deleteNamespace() {
    Script script = new Script(start);
    boolean isHome = start.scenario().controllers().stream().anyMatch(it -> Stream
        .concat(it.deployment().map(Controller.Deployment::namespace).stream(),
            it.serviceAccount().map(account -> account.namespace()).stream())
        .anyMatch(resource.namespace()::equals));
    if (servedElsewhere) {
      elsewhere(script.given(Variation.Kind.DELETE_NAMESPACE)).settle().delete(namespace(ELSEWHERE));
    } else if (resource.type().namespaced() && !isHome && !resource.namespace().matches("default|kube-.*")) {
      script.install().given(Variation.Kind.DELETE_NAMESPACE).delete(namespace(resource.namespace()));
    } else {
      return Optional.empty();
    }
    return Optional.of(script.settle().endingDeleted());
  }

  /** As long as a label's value may be, or with {@code longest} as long as any name; if the CRD allows that much. */
  Optional<Script> longName(boolean longest) {
    int length = longestAccepted(longest ? LONGEST_NAME : LONGEST_LABEL);
    return length > (longest ? LONGEST_LABEL : resource.name().length())
        ? Optional.of(renamed(Variation.Kind.LONG_NAME, ofLength(length, 'a')))
        : Optional.empty();
  }

  /** Two long names that differ only at their ends, and so are one name once they are cut short. */
  Optional<Script> longSiblings() {
    int length = longestAccepted(LONGEST_LABEL);
    Resource first = ofLength(length, 'a');
    Resource second = ofLength(length, 'b');
    Script script = new Script(start).given(Variation.Kind.LONG_NAME).install(resource, first)
        .given(Variation.Kind.SIBLING).create(second);
    return Optional.of(together(script, first, second, Candidate.Sense.DOUBTFUL))
        .filter(_ -> length > resource.name().length() + 1 && isAccepted(second));
  }

  /** A name that most kinds take, and a Service or a container does not. */
  Optional<Script> oddName(boolean dotted) {
    return Optional.of(resource.named(dotted ? resource.name() + ".v2" : "1" + resource.name()))
        .filter(this::isAccepted)
        .map(other -> renamed(Variation.Kind.ODD_NAME, other));
  }

  private Script renamed(Variation.Kind kind, Resource other) {
    return new Script(start).given(kind).install(resource, other).served(other).vary(Variation.Kind.DELETE)
        .deleteAll(it -> it.equals(resource) ? other : it, Step.Cascade.BACKGROUND);
  }

  private int longestAccepted(int most) {
    int accepted = resource.name().length();
    for (int refused = most + 1; refused - accepted > 1;) {
      int middle = refused > most && accepted < most ? most : (accepted + refused) / 2;
      if (isAccepted(ofLength(middle, 'a'))) {
        accepted = middle;
      } else {
        refused = middle;
      }
    }
    return accepted;
  }

  /** Where it is cut short, it is likely to end with a hyphen, as no name or label may. */
  private Resource ofLength(int length, char last) {
    String stem = resource.name() + (resource.name().length() % 2 == (length > LONGEST_LABEL ? 0 : 1) ? "" : "x");
    String name = stem + "-x".repeat(LONGEST_NAME);
    return resource.named(name.substring(0, length - 1) + last);
  }

  private boolean isAccepted(Resource other) {
    return start.admission().accepts(other.type(), other.object());
  }
}
