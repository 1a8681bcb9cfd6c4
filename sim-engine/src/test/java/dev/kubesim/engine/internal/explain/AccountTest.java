package dev.kubesim.engine.internal.explain;

import static dev.kubesim.engine.internal.explain.ScriptedRun.MAP;
import static dev.kubesim.engine.internal.explain.ScriptedRun.SECRET;
import static dev.kubesim.engine.internal.explain.ScriptedRun.SITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Lineage;
import dev.kubesim.engine.internal.trace.Parent;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.result.Failure;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class AccountTest {
  private static final Witness TITLE_IS_WRONG =
      Witness.missing(List.of(new Compared(MAP, map -> Metadata.name(map).equals("page"), List.of("data.title"))));

  private final ScriptedRun run = new ScriptedRun("operator-0");

  private static List<String> lines(Account account) {
    return account.slice().lines().stream().map(it -> (it.who() + " | " + it.what() + " | " + it.note()).strip())
        .toList();
  }

  private void publishDraft() {
    Work work = run.reconcile(run.step(SITE, "blog", "{'spec': {'title': 'Draft'}}"));
    run.write(work, MAP, "page", "{'data': {'title': 'Draft'}}");
    run.end(work, "");
  }

  @Test
  void aStaleReadPointsAtWhatItLackedAndAtWhatHeldThatBack() {
    Revision site = run.step(SITE, "blog", "{}");
    run.hold(MAP);
    Work first = run.reconcile(site);
    run.write(first, MAP, "a", "{}");
    run.end(first, "");
    Work second = run.reconcile(site);
    run.read(second, MAP, 0);
    Account account = run.account(Witness.at(run.write(second, MAP, "b", "{}"), Compared.count(MAP, _ -> true)));

    assertThat(new Lineage(run.trace()).parents(10)).containsExactly(new Parent(9, Parent.Relation.WOKE),
        new Parent(6, Parent.Relation.LACKED), new Parent(3, Parent.Relation.HELD_BACK));
    assertThat(lines(account)).containsExactly("scenario | applies Site blog | rv 1",
        "scenario | holds the ConfigMap watch |", "reconcile #1 | creates ConfigMap a | rv 2, Blog.java:7",
        "reconcile #2 | reads 0 ConfigMaps from cache | <- stale: lacks rv 2",
        "reconcile #2 | creates ConfigMap b | rv 3, Blog.java:7");
    assertThat(account.slice().steps()).extracting(Slice.Step::events).containsExactly(List.of(2), List.of(3),
        List.of(6), List.of(10), List.of(11));
    assertThat(account.cause().orElseThrow().likelyCause()).contains("lacks its own create of ConfigMap a");
  }

  @Test
  void aWriteThatALibraryShowedFromItsOwnCacheIsNotLacked() {
    Revision site = run.step(SITE, "blog", "{}");
    Work first = run.reconcile(site);
    run.write(first, MAP, "a", "{}");
    run.end(first, "");
    Work second = run.reconcile(site);
    run.read(second, MAP, 0);
    second.noteOwnVersion("ConfigMapa", 2);
    Account account = run.account(Witness.at(run.write(second, MAP, "b", "{}"), Compared.count(MAP, _ -> true)));

    assertThat(lines(account)).contains("reconcile #2 | reads 1 ConfigMap from cache |");
    assertThat(account.cause()).isEmpty();
  }

  @Test
  void aCacheIsNotStaleForLackingWhatItsWatchLeavesOut() {
    run.watch(MAP, "managed");
    publishDraft();
    Work later = run.reconcile(run.step(SITE, "blog", "{'spec': {'title': 'Final'}}"));
    run.read(later, MAP, 0);
    run.end(later, "");
    Account account = run.account(TITLE_IS_WRONG);

    assertThat(lines(account)).noneMatch(line -> line.contains("stale"))
        .contains("reconcile #2 | reads 0 ConfigMaps from cache | <- its watch leaves out ConfigMap page");
    assertThat(account.cause().orElseThrow().likelyCause()).contains("its own watch of ConfigMaps leaves out");
  }

  @Test
  void aChangeThatAFailingReconcileNeverReadIsNotItsCause() {
    Work first = run.reconcile(run.step(SITE, "blog", "{'spec': {'title': 'Draft'}}"));
    run.step(SECRET, "login", "{}");
    run.read(first, SECRET, 2);
    run.write(first, MAP, "page", "{'data': {'title': 'Draft'}}");
    run.end(first, "");
    run.end(run.reconcile(run.step(SITE, "blog", "{'spec': {'title': 'Final'}}")), "NullPointerException");
    run.deliver(run.step(SECRET, "login", "{'type': 'Other'}"));

    assertThat(run.account(TITLE_IS_WRONG).cause().orElseThrow().likelyCause())
        .endsWith("failed with NullPointerException");
  }

  @Test
  void retriesAreOneLineWithTheirCountAndTheRefusal() {
    publishDraft();
    Revision edit = run.step(SITE, "blog", "{'spec': {'title': 'Final'}}");
    for (int i = 0; i < 30; i++) {
      Work retry = run.reconcile(edit);
      run.refuse(retry, MAP, "page", "{'data': {'title': 'Final'}}", 422, "ConfigMap \"page\" is invalid: immutable");
      run.end(retry, "Failure, with code 422");
    }

    assertThat(lines(run.account(TITLE_IS_WRONG))).containsExactly("scenario | applies Site blog | rv 1",
        "reconcile #1 | creates ConfigMap page with data.title = \"Draft\" | rv 2, Blog.java:7",
        "scenario | changes Site blog: spec.title \"Draft\" -> \"Final\" | rv 3",
        "reconcile #2-31 | fails to update ConfigMap page with data.title = \"Final\", 30 times"
            + " | <- 422 Invalid: immutable");
  }

  @Test
  void aChangeThatWokeNothingIsTheLastLineAndStepsOnOtherObjectsAreLeftOut() {
    publishDraft();
    run.step(SECRET, "other", "{}");
    run.deliver(run.step(SITE, "blog", "{'spec': {'title': 'Final'}}"));
    Account account = run.account(TITLE_IS_WRONG);

    assertThat(lines(account)).noneMatch(line -> line.contains("other"))
        .endsWith("operator-0 | hears of the change to Site blog, and no reconcile follows | rv 4");
    assertThat(account.cause().orElseThrow().likelyCause()).contains("did no work for it");
  }

  @Test
  void aWrongValueThatNothingExplainsHasNoCause() {
    publishDraft();

    assertThat(run.account(TITLE_IS_WRONG).cause()).isEmpty();
  }

  @Test
  void noPartOfASecretValueIsLeftByShorteningIt() {
    Work work = run.reconcile(run.step(SITE, "blog", "{}"));
    run.write(work, SECRET, "login", "{'data': {'pin': 'MTI='}}");
    Event copy =
        run.write(work, MAP, "page", "{'data': {'title': 'the password of the shop: correct horse battery staple'}}");

    assertThat(lines(run.account(Witness.at(copy, new Compared(MAP, _ -> true, List.of("data")),
        new Compared(SECRET, _ -> true, List.of("data"))))).toString()).contains("data.pin = ***", "shop: ***")
        .doesNotContain("MTI", "correct");
  }

  @Test
  void aPodsNameIsShortened() {
    ScriptedRun inPod = new ScriptedRun("database-backup-operator-7d9f8b6c54-x2k9p");
    inPod.deliver(inPod.step(SITE, "blog", "{}"));

    assertThat(inPod.account(Witness.missing(List.of(Compared.count(SITE, _ -> true)))).slice().lines())
        .extracting(Failure.Line::who).containsExactly("scenario", "database-x2k9p");
  }

  @Property(seed = "1", tries = 150)
  void anyRunIsToldInFewLinesInOrderAndEveryParentIsEarlier(
      @ForAll @Size(max = 80) List<@IntRange(max = 29) Integer> acts) {
    ScriptedRun any = new ScriptedRun("operator-0");
    Revision site = any.step(SITE, "blog", "{}");
    Work work = any.reconcile(site);
    Event last = any.write(work, MAP, "page", "{}");
    for (int act : acts) {
      String fields = "{'data': {'title': '" + act + "', 'key" + act / 6 + "': ''}}";
      switch (act % 6) {
        case 0 -> site = any.step(SITE, "blog", fields);
        case 1 -> any.step(MAP, "map" + act, fields);
        case 2 -> any.read(work, MAP, act / 6);
        case 3 -> last = any.write(work, MAP, act < 15 ? "page" : "map" + act, fields);
        case 4 -> any.refuse(work, MAP, "map" + act, fields, 400 + act, "no");
        default -> {
          any.end(work, act < 15 ? "" : "error");
          work = any.reconcile(site);
        }
      }
    }
    Compared maps = Compared.count(MAP, _ -> true);
    Lineage lineage = new Lineage(any.trace());

    for (Witness witness : List.of(Witness.NONE, TITLE_IS_WRONG, Witness.at(last, maps), Witness.loop(last, maps))) {
      assertThat(any.account(witness).slice().steps()).hasSizeBetween(1, Story.MOST_LINES)
          .extracting(step -> step.line().time()).isSorted();
    }
    for (Trace.Entry entry : any.trace().entries()) {
      assertThat(lineage.parents(entry.id())).allMatch(parent -> parent.event() >= 1 && parent.event() < entry.id());
    }
  }
}
