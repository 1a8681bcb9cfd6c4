package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Recording;
import dev.kubesim.engine.result.Recording.Moment;
import dev.kubesim.engine.result.Recording.Relation;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.Finding;
import dev.kubesim.reports.internal.Report;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.os.ExecutableFinder;

/** Drives reports of real runs in headless Chromium. Each page leaves a picture in {@code target/browser}. */
class ReportBrowserTest {
  private static final Path FOLDER = Path.of("target", "browser");
  private static final String SELECTED = "[role=option][aria-selected=true]";
  private static Browser browser;

  @BeforeAll
  static void start() {
    browser = new Browser();
  }

  @AfterAll
  static void stop() {
    browser.close();
  }

  @AfterEach
  void theScriptHadNoError() {
    assertThat(browser.errors()).isEmpty();
  }

  private static void open(String name, int width, String address, ScenarioResult... results) throws IOException {
    List<Finding> findings = Stream.of(results)
        .map(result -> new Finding(result, Map.of(result.traceDigest(), Path.of("saved.json")))).toList();
    browser.open(new Report(findings, List.of(), "kubesim").writeHtml(FOLDER.resolve(name + ".html")), width, address);
  }

  private static ScenarioResult bug(String name) {
    return Samples.caught(Path.of("./bugs/" + name + ".yaml"));
  }

  private static ScenarioResult overCreates() {
    return bug("scale-up-over-creates");
  }

  private static Failure failureOf(ScenarioResult result) {
    return result.failures().getFirst().failure();
  }

  private static Moment first(ScenarioResult result, Predicate<Moment> test) {
    return failureOf(result).recording().moments().stream().filter(test).findFirst().orElseThrow();
  }

  private static String addressOf(ScenarioResult result, Moment moment) {
    return "#failure=" + result.name() + "-" + failureOf(result).traceDigest().substring(0, 8) + "&event="
        + moment.number();
  }

  private static void assertShows(int event) {
    browser.find(".detail[data-event='" + event + "']");
    assertThat(browser.isInView(SELECTED)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"scale-up-over-creates", "certificate-before-issuer", "edit-waits-behind-resync"})
  void aFailureOpensOnTheConsolesSteps(String name) throws IOException {
    open(name, 1280, "", bug(name));

    assertThat(browser.contents(".line-of-story .what"))
        .isEqualTo(failureOf(bug(name)).story().stream().map(Failure.Line::what).toList());
    assertThat(browser.isInView(SELECTED)).isTrue();
    assertThat(browser.title()).startsWith(name + ": " + failureOf(bug(name)).check());
  }

  @Test
  void aStaleReadIsSelectedWithItsSourceLineAndTheWriteThatItLacked() throws IOException {
    open("stale", 1280, "", overCreates());

    assertThat(browser.text(SELECTED)).contains("stale");
    assertThat(browser.text(".detail")).contains("reads its Pod cache", "Called from WebAppReconciler.java:", "absent");
    browser.find(".parents.lacked a").click();
    browser.find(".detail .diff");
    assertThat(browser.text(".detail")).contains("creates Pod default/shop-", "metadata.name").doesNotContain("stale");
  }

  @Test
  void parentsLeadBackThroughEventsThatWereHiddenAndBackReturns() throws IOException {
    Moment write = first(overCreates(), it -> it.ofTheCluster() && it.object().startsWith("Pod ")
        && it.written().size() == 1);
    Moment delivery = first(overCreates(), it -> it.sort() == Recording.Sort.DELIVERY
        && it.parents().contains(new Recording.Link(write.number(), Relation.WOKE)));

    open("parents", 1280, addressOf(overCreates(), delivery), overCreates());
    assertShows(delivery.number());
    browser.press("w");
    assertShows(write.number());
    browser.press("p");
    assertShows(write.parents().getFirst().moment());
    browser.back();
    assertShows(write.number());
    browser.back();
    assertShows(delivery.number());
  }

  @Test
  void aReloadKeepsTheEventTheViewTheFilterAndTheScrollPosition() throws IOException {
    open("reload", 1280, "", overCreates());
    browser.press("a", "a", "/", "Pod", Keys.ENTER, Keys.END, Keys.UP);
    String event = browser.text(".detail h3");
    Object scrolled = browser.evaluate("document.querySelector('.events').scrollTop = 52");

    browser.reloadOnce("history.state?.scroll === 52");

    assertThat(browser.text(".detail h3")).isEqualTo(event);
    assertThat(browser.text("[aria-pressed=true]")).isEqualTo("Every event");
    assertThat(browser.find("#filter").getDomProperty("value")).isEqualTo("Pod");
    assertThat(browser.evaluate("document.querySelector('.events').scrollTop")).isEqualTo(scrolled);
  }

  @Test
  void anUnknownAddressOpensNoOtherFailure() throws IOException {
    open("unknown", 1280, "#failure=gone-00000000&event=3", overCreates());

    assertThat(browser.text(".overview .error")).contains("does not have gone-00000000");
  }

  @Test
  void theFilterTakesAKindANameOrBoth() throws IOException {
    String pod = first(overCreates(), it -> it.object().startsWith("Pod default/")).object().split("/", -1)[1];

    for (String filter : List.of("Pod " + pod, "pods/" + pod, pod)) {
      open("filter", 1280, "", overCreates());
      browser.press("/", filter, Keys.ENTER, Keys.HOME);
      assertThat(browser.contents(".event:not(.fault) .what")).as(filter)
          .contains("reads its Pod cache", "creates Pod default/" + pod)
          .allMatch(what -> what.contains(pod) || what.equals("reads its Pod cache"));
    }
  }

  @Test
  void aRefusalAndAGapAreMarkedOnTheirRows() throws IOException {
    ScenarioResult conflict = bug("two-edits-self-conflict");
    open("refusal", 1280, addressOf(conflict, first(conflict, it -> it.code() == 409 && !it.ofTheCluster()))
        + "&show=all", conflict);
    assertThat(browser.text(SELECTED)).contains("fails to update", "409");

    open("gap", 1280, "", bug("edit-waits-behind-resync"));
    assertThat(browser.contents(".gap")).anyMatch(gap -> gap.matches("[0-9]+,[0-9]{3} other events"));
  }

  @Test
  void theEndOfThePlotIsTheLastEventAndTheKeysGoOnWorking() throws IOException {
    ScenarioResult result = bug("failover-bills-twice");
    int last = failureOf(result).recording().moments().getLast().number();
    open("leaders", 1280, "", result);

    assertThat(browser.contents(".term")).hasSizeGreaterThan(1);
    browser.clickAtTheRightOf("figure > svg");
    assertShows(last);
    browser.press(Keys.HOME);
    assertThat(browser.text(".detail h3")).doesNotStartWith("Event " + last + " ");
  }

  @ParameterizedTest
  @ValueSource(ints = {390, 1024})
  void aNarrowPageHasRoomForTheWords(int width) throws IOException {
    open("narrow-" + width, width, "", bug("failover-bills-twice"));

    assertThat(browser.find(SELECTED + " .told").getSize().getWidth()).isGreaterThan(300);
    browser.press("a");
    assertThat(browser.find(SELECTED + " .what").getSize().getWidth()).isGreaterThan(200);
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= " + width)).isEqualTo(true);
    browser.find(SELECTED).click();
    assertThat(browser.isInView(".detail h3")).isTrue();
  }

  @Test
  void theOverviewListsEveryScenarioAndItsTextsCanBeCopied() throws IOException {
    ScenarioResult held = Samples.SEARCH.run(ScenarioFiles.read(Path.of("examples/scale-up.yaml")), 6);
    open("overview", 1280, "#overview", held, overCreates());

    assertThat(browser.contents("summary .verdict")).containsExactly("violated", "held");
    assertThat(browser.isInView(".scenario:last-child")).isTrue();
    browser.find(".scenario:last-child b").click();
    assertThat(held.coverage().fired()).isNotEmpty();
    assertThat(browser.text(".scenario[open]")).contains("expectations", "reconciles")
        .contains(held.coverage().fired().stream().map(FaultKind::label).toList());
    assertThat(browser.copiedBy(".scenario[open] .copyable button")).contains("rules:", "webapps/status");
    browser.find("summary a").click();
    assertThat(browser.copiedBy("header .copyable button")).isEqualTo("kubesim replay saved.json");
  }

  @Test
  void markupStaysText() throws IOException {
    String hostile = "</script><img src=x onerror=alert(1)><b id=forged>";
    open("markup", 1280, "", Samples.SEARCH.run(Trial.main("Blabber").and("""
        setup: [{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: open-sesame}}]
        always: [{name: "%1$s", count: {kind: ConfigMap, atMost: 0}}]
        """.formatted(hostile)).with("env: {GREETING: \"" + hostile + "\\e[2J\"}").scenario(), 1));

    assertThat(browser.text("h1")).contains(hostile);
    assertThat(browser.text(".detail")).contains(hostile + "\\u001b[2J");
    assertThat(browser.evaluate("document.querySelectorAll('img, #forged').length")).isEqualTo(0L);
  }

  @Test
  void drawsOnlyWhatIsInViewOfALongRun() throws IOException {
    ScenarioResult result = bug("edit-waits-behind-resync");
    List<Moment> moments = failureOf(result).recording().moments();
    open("long", 1280, "", result);

    browser.press("a", "a", Keys.END);

    assertThat(moments).hasSizeGreaterThan(4000);
    assertShows(moments.getLast().number());
    assertThat(browser.contents(".timeline *")).hasSizeLessThan(1000);
  }

  /** Headless Chromium, which can open only files. Elements are named by CSS selectors, and are waited for. */
  private static final class Browser implements AutoCloseable {
    private static final int HEIGHT = 800;

    private final ChromeDriver driver = new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(new File(onPath("chromedriver"))).build(),
        new ChromeOptions().setBinary(onPath("chromium")).addArguments("--headless", "--no-sandbox",
            "--disable-dev-shm-usage", "--window-size=1400,1100", "--host-resolver-rules=MAP * ~NOTFOUND"));

    Browser() {
      driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
      driver.executeCdpCommand("Browser.grantPermissions",
          Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
    }

    /** Left to itself, Selenium would download these. */
    private static String onPath(String program) {
      return Objects.requireNonNull(new ExecutableFinder().find(program), program + " is not on PATH");
    }

    /** Leaves a picture beside the page. */
    void open(Path page, int width, String address) throws IOException {
      driver.executeCdpCommand("Emulation.setDeviceMetricsOverride",
          Map.of("width", width, "height", HEIGHT, "deviceScaleFactor", 1, "mobile", false));
      driver.get("about:blank");
      driver.get(page.toUri() + address);
      Files.write(Path.of(page + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    WebElement find(String selector) {
      return driver.findElement(By.cssSelector(selector));
    }

    String text(String selector) {
      return find(selector).getText();
    }

    /** The text of each, whether or not it is scrolled into view. */
    List<String> contents(String selector) {
      find(selector);
      return ((List<?>) Objects.requireNonNull(driver.executeScript(
          "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)", selector))).stream()
          .map(String::valueOf).toList();
    }

    /** Whether its middle is in the window, with nothing over it. */
    boolean isInView(String selector) {
      return Boolean.TRUE.equals(driver.executeScript("""
          const box = arguments[0].getBoundingClientRect();
          return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
          """, find(selector)));
    }

    Object evaluate(String expression) {
      return Objects.requireNonNull(driver.executeScript("return " + expression));
    }

    String title() {
      return String.valueOf(driver.getTitle());
    }

    void press(CharSequence... keys) {
      new Actions(driver).sendKeys(keys).perform();
    }

    void clickAtTheRightOf(String selector) {
      WebElement element = find(selector);
      new Actions(driver).moveToElement(element, element.getSize().getWidth() / 2 - 3, 0).click().perform();
    }

    String copiedBy(String button) {
      find(button).click();
      return String.valueOf(evaluate("navigator.clipboard.readText()"));
    }

    void back() {
      driver.navigate().back();
    }

    void reloadOnce(String condition) {
      driver.executeAsyncScript("setInterval(() => (" + condition + ") && arguments[0](), 20)");
      driver.navigate().refresh();
    }

    List<LogEntry> errors() {
      return driver.manage().logs().get("browser").getAll();
    }

    @Override
    public void close() {
      driver.quit();
    }
  }
}
