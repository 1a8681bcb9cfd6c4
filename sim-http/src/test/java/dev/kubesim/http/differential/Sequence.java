package dev.kubesim.http.differential;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.http.differential.Likeness.Entry;
import dev.kubesim.runtime.Choices;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One numbered sequence of steps, played to the real cluster and to kubesim. */
final class Sequence {
  static final int STEPS = 12;

  private static final List<JsonObject> FAMILIES = Menu.load("workloads.yaml").array("families").objects();
  private static final int TIMINGS = 50;

  private final int number;
  private final JsonObject family;
  private final String namespace;
  private final StringBuilder account = new StringBuilder();
  private int races;

  /** The answers to a step's requests, and the objects once they have settled. */
  private record Round(List<Integer> codes, List<String> objects) {}

  /** kubesim under one timing. */
  private final class Twin {
    private final SimulatedSite site;
    private final Likeness likeness = new Likeness();

    Twin(int timing) {
      site = new SimulatedSite(Choices.of(number).stream("timing").stream(timing));
    }

    Round play(int step) {
      List<Integer> codes = draw(step, site, likeness, site.now()).stream().map(it -> site.send(it).code()).toList();
      site.settle();
      return new Round(codes, likeness.texts(site.objects(namespace)));
    }

    boolean repeats(List<Round> rounds) {
      for (int step = 0; step < rounds.size(); step++) {
        if (!play(step).equals(rounds.get(step))) {
          return false;
        }
      }
      return true;
    }
  }

  Sequence(int number, String namespacePrefix) {
    this.number = number;
    this.family = FAMILIES.get(number % FAMILIES.size());
    this.namespace = namespacePrefix + number;
  }

  /** How many steps kubesim ended as the real cluster did only under another timing. */
  int races() {
    return races;
  }

  /** Describes the first step that kubesim does not end as the real cluster did, under any timing. */
  Optional<String> play(RealSite real) {
    Twin twin = new Twin(0);
    Likeness likeness = new Likeness();
    List<Round> rounds = new ArrayList<>();
    for (int step = 0; step < STEPS; step++) {
      Round expected = twin.play(step);
      List<Integer> codes = new ArrayList<>();
      for (ApiRequest request : draw(step, real, likeness, Instant.now())) {
        codes.add(real.send(request).code());
        account.append("\n  " + request.method() + " " + request.uri() + " "
            + new String(request.body().bytes(), StandardCharsets.UTF_8));
      }
      Round found = new Round(codes,
          real.settle(namespace, likeness::texts, expected.objects()));
      rounds.add(found);
      if (!found.equals(expected)) {
        Optional<Twin> other = twinThatRepeats(rounds);
        if (other.isEmpty()) {
          return Optional.of("sequence " + number + ", of the family " + family.text("name") + account
              + only("real:    ", found, expected) + only("kubesim: ", expected, found));
        }
        twin = other.get();
        races++;
      }
    }
    return Optional.empty();
  }

  private Optional<Twin> twinThatRepeats(List<Round> rounds) {
    for (int timing = 1; timing < TIMINGS; timing++) {
      Twin twin = new Twin(timing);
      if (twin.repeats(rounds)) {
        return Optional.of(twin);
      }
    }
    return Optional.empty();
  }

  private List<ApiRequest> draw(int step, Site site, Likeness likeness, Instant now) {
    List<JsonObject> objects = likeness.entries(site.objects(namespace)).stream().map(Entry::object).toList();
    return new Move(family, namespace, objects, Choices.of(number).stream(step).stream("move"), now).requests();
  }

  private static String only(String label, Round one, Round other) {
    List<String> rest = new ArrayList<>(one.objects());
    other.objects().forEach(rest::remove);
    if (!one.codes().equals(other.codes())) {
      rest.add(0, "answers " + one.codes());
    }
    return String.join("", rest.stream().map(text -> "\n" + label + text).toList());
  }
}
