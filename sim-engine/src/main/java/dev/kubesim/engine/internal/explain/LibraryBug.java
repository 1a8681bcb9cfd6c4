package dev.kubesim.engine.internal.explain;

import dev.kubesim.engine.internal.trace.Library;
import dev.kubesim.engine.result.Failure;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The public bugs of libraries that a failure can be matched with. */
enum LibraryBug {
  LEADS_BEFORE_WRITING(Library.FABRIC8_ELECTOR, "0", "7.7.0", "kubernetes-client issue 7350",
      "a restarted holder finds its own name in the Lease, and leads before its write to the Lease has been accepted"),
  JUDGES_BY_OWN_LEASE(Library.FABRIC8_ELECTOR, "0", "7.5.0", "kubernetes-client issue 7160",
      "a candidate takes the Lease after its own lease duration, though the holder's is longer"),
  RECONNECTS_FOR_EVER(Library.FABRIC8, "0", "7.8.0", "kubernetes-client issue 7896",
      "when a proxy hides the 410, an informer resumes from the expired resourceVersion for ever"),
  INDEX_NOT_FILLED(Library.OPERATOR_SDK, "5", "5.1.2", "java-operator-sdk pull request 2881",
      "the first reconcile after a restart can be told of no children, though its cache holds them"),
  DROPS_EVENT(Library.OPERATOR_SDK, "5.3.0", "5.3.5", "java-operator-sdk issue 3398",
      "a change that arrives while the controller patches the same object is dropped with the patch's own event"),
  /** The filter is the same in the source of 5.5.1, the newest that has been read. */
  MISSES_NAMESAKE(Library.OPERATOR_SDK, "5", "5.5.2", "no fix is known",
      "when a new list shows an object that was deleted and made again, it compares only generations, and skips it") {
    @Override
    String cure() {
      return "set generationAwareEventProcessing = false, and let any filter of your own pass a change of UID.";
    }
  },
  /** Its event processor is alike in the source of 5.5.1. */
  DROPS_NAMESAKE(Library.OPERATOR_SDK, "5", "5.5.2", "no fix is known",
      "an object that is made again before the clean-up of its namesake has returned can lose its next reconcile") {
    @Override
    String cure() {
      return "none in the operator. Any change to the new object, or a restart, sets it going.";
    }
  },
  /** Newer releases have not been tried. */
  STATUS_LANDS_ON_NAMESAKE(Library.OPERATOR_SDK, "5", "5.3.3", "no fix is known",
      "it reconciles an earlier object of the same name once the new one is there, and its status lands there") {
    @Override
    String cure() {
      return "write the status with a resourceVersion; the API server ignores a UID there.";
    }
  };

  private static final Pattern NUMBER = Pattern.compile("\\G\\.?(\\d{1,9})");

  private final Library library;
  private final String since;
  private final String fixedIn;
  private final String report;
  private final String effect;

  LibraryBug(Library library, String since, String fixedIn, String report, String effect) {
    this.library = library;
    this.since = since;
    this.fixedIn = fixedIn;
    this.report = report;
    this.effect = effect;
  }

  /** The account of it, if one of these releases has it. */
  Optional<Failure.Hint> in(Map<Library, String> releases) {
    String release = releases.getOrDefault(library, "");
    if (compare(release, since) < 0 || compare(release, fixedIn) >= 0) {
      return Optional.empty();
    }
    return Optional.of(new Failure.Hint(
        "this fits a known bug of " + library.title() + " " + release + " (" + report + "): " + effect + ".",
        cure()));
  }

  String effect() {
    return effect;
  }

  String cure() {
    return "use " + library.title() + " " + fixedIn + " or newer." + (library == Library.OPERATOR_SDK
        ? ""
        : " If another library brings it, import that release of io.fabric8:kubernetes-client-bom first.");
  }

  private static int compare(String one, String other) {
    return Arrays.compare(numbers(one), numbers(other));
  }

  /** A vendor's suffix, as in 7.5.2.redhat-00001, is left out. */
  private static int[] numbers(String release) {
    return NUMBER.matcher(release).results().mapToInt(number -> Integer.parseInt(number.group(1))).toArray();
  }
}
