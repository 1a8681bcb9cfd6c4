package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.FailureGroup;
import dev.kubesim.engine.result.Recording;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.Finding;
import dev.kubesim.reports.internal.Report;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.os.ExecutableFinder;

/** Drives the HTML report in headless Chromium. Each page leaves a picture in {@code target/browser}. */
class ReportBrowserTest {
  private static final Path FOLDER = Path.of("target", "browser");
  private static ChromeDriver browser;

  @BeforeAll
  static void start() {
    browser = new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(new File(onPath("chromedriver"))).build(),
        new ChromeOptions().setBinary(onPath("chromium")).addArguments("--headless", "--no-sandbox",
            "--disable-dev-shm-usage",
            "--window-size=1400,1100", "--host-resolver-rules=MAP * ~NOTFOUND"));
    browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(10));
  }

  @AfterAll
  static void stop() {
    browser.quit();
  }

  /** Left to itself, Selenium would download these. */
  private static String onPath(String program) {
    return Objects.requireNonNull(new ExecutableFinder().find(program), program + " is not on PATH");
  }

  private static void open(String name, ScenarioResult result, String route) throws IOException {
    Path page = new Report(List.of(new Finding(result, Map.of())), List.of(), "kubesim")
        .writeHtml(FOLDER.resolve(name + ".html"));
    browser.get(page.toUri() + route);
    for (String scheme : List.of("dark", "light")) {
      browser.executeCdpCommand("Emulation.setEmulatedMedia",
          Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
      Files.write(FOLDER.resolve(name + "-" + scheme + ".png"), browser.getScreenshotAs(OutputType.BYTES));
    }
  }

  @AfterEach
  void theScriptHadNoError() {
    assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
  }

  private static String text(String selector) {
    return browser.findElement(By.cssSelector(selector)).getText();
  }

  private static List<WebElement> all(String selector) {
    return browser.findElements(By.cssSelector(selector));
  }

  private static void press(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  private static ScenarioResult overCreates() {
    return Samples.caught(Path.of("./bugs/scale-up-over-creates.yaml"));
  }

  @Test
  void aFailureOpensOnTheStaleReadAndWorksByKeyboard() throws IOException {
    open("stale", overCreates(), "");

    assertThat(text("h1")).contains("scale-up-over-creates", "expectations");
    assertThat(text(".event[aria-selected=true] .what")).isEqualTo("reads its Pod cache");
    assertThat(text(".detail")).contains("Pod cache of over-creating-operator-0", "stale", "absent");
    assertThat(all(".arrow")).isNotEmpty();
    assertThat(text("main")).containsIgnoringCase("desired").containsIgnoringCase("cached");

    press("/", "Pod", Keys.ENTER, Keys.HOME);
    assertThat(all(".event:not(.fault)")).isNotEmpty()
        .allSatisfy(row -> assertThat(row.getText()).doesNotContain("WebApp"));
    all(".event.delivery").getFirst().click();
    press("w");
    assertThat(text(".event[aria-selected=true]")).contains("creates Pod");
    assertThat(text(".detail")).contains("Called from WebAppReconciler.java:", "metadata.name");
  }

  @Test
  void anAddressAndAKeyLeadToEventsThatWereHidden() throws IOException {
    List<Recording.Moment> moments = overCreates().failures().getFirst().failure().recording().moments();
    Recording.Moment write = moments.stream().filter(it -> it.ofTheCluster() && it.object().startsWith("Pod ")
        && it.written().size() == 1 && !it.matters()).findFirst().orElseThrow();
    Recording.Moment delivery = moments.stream().filter(it -> it.sort() == Recording.Sort.DELIVERY && it.sight() != null
        && it.sight().resourceVersion() == write.written().getFirst()).findFirst().orElseThrow();

    open("linked", overCreates(), "#failure-1/event-" + delivery.number());
    assertThat(text(".detail h3")).startsWith("Event " + delivery.number() + " ");
    press("w");
    assertThat(text(".detail h3")).startsWith("Event " + write.number() + " ");
    browser.findElement(By.cssSelector("figure > svg")).click();
    press(Keys.HOME, Keys.DOWN);
    assertThat(browser.findElement(By.cssSelector(".event[aria-selected=true]")).getDomAttribute("aria-posinset"))
        .isEqualTo("2");
  }

  @Test
  void theOverviewHasVerdictsCoverageAndHealth() throws IOException {
    open("overview", Samples.SEARCH.run(ScenarioFiles.read(Path.of("examples/scale-up.yaml")), 6), "");

    assertThat(browser.findElement(By.tagName("main")).getDomProperty("textContent")).contains("held", "watchDelay",
        "expectations", "reconciles", "webapps/status");
  }

  @Test
  void showsWhoLedWhen() throws IOException {
    open("leaders", Samples.caught(Path.of("./bugs/failover-bills-twice.yaml")), "");

    assertThat(all(".term")).hasSizeGreaterThan(1);
  }

  @Test
  void markupStaysText() throws IOException {
    String hostile = "</script><img src=x onerror=alert(1)><b id=forged>";
    open("markup", Samples.SEARCH.run(Trial.main("Blabber").and("""
        setup: [{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: open-sesame}}]
        always: [{name: "%1$s", count: {kind: ConfigMap, atMost: 0}}]
        """.formatted(hostile)).with("env: {GREETING: \"" + hostile + "\\e[2J\"}").scenario(), 1), "");

    assertThat(text("h1")).contains(hostile);
    assertThat(text(".detail")).contains(hostile + "\\u001b[2J");
    assertThat(browser.executeScript("return document.querySelectorAll('img, #forged').length")).isEqualTo(0L);
  }

  @Test
  void drawsOnlyWhatIsInViewOfAHundredThousandEvents() throws IOException {
    open("large", withRecording(overCreates(), writesAndDeliveries(50_000)), "");

    press("a", "a", Keys.END);

    assertThat(text(".detail h3")).startsWith("Event 100000");
    assertThat(text(".detail")).contains("rv 50000");
    assertThat(all(".arrow.late")).isNotEmpty();
    assertThat(browser.executeScript("return document.querySelectorAll('.timeline *').length"))
        .asInstanceOf(InstanceOfAssertFactories.LONG).isLessThan(1000);
  }

  private static Recording writesAndDeliveries(int writes) {
    List<Recording.Moment> moments = new ArrayList<>();
    List<Recording.Version> versions = new ArrayList<>();
    for (long version = 1; version <= writes; version++) {
      String name = "default/shop-" + version % 500;
      versions.add(new Recording.Version(version, "Pod", name, false, List.of(new Recording.Change("a", "1", "2"))));
      moments.add(new Recording.Moment(moments.size() + 1,
          new Failure.Line(Duration.ofSeconds(2 * version), "shop-0", "PUT", ""),
          Recording.Sort.REQUEST, false, false, "Pod " + name, "", 0, List.of(version), null));
      moments.add(new Recording.Moment(moments.size() + 1,
          new Failure.Line(Duration.ofSeconds(2 * version + 1), "shop-0", "receives", ""),
          Recording.Sort.DELIVERY, false, false, "Pod " + name, "", 0, List.of(), new Recording.Sight("Pod", version)));
    }
    return new Recording(moments, versions, List.of(), List.of(), List.of());
  }

  private static ScenarioResult withRecording(ScenarioResult result, Recording recording) {
    Failure failure = new Failure("large", "", "", "", List.of(), null, null, recording,
        result.failures().getFirst().failure().plan(), 0, result.traceDigest(), null);
    return new ScenarioResult("large", new Verdict.Violated(failure), 1, 1, 0, result.traceDigest(), result.coverage(),
        result.searchCoverage(), List.of(new FailureGroup(failure, 1, 0, 1)), List.of(), List.of(), Duration.ZERO);
  }
}
