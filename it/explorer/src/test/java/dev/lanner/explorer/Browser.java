package dev.lanner.explorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Chromium, used as a person uses it: by what things are called. Each step waits until it can be done. */
final class Browser implements AutoCloseable {
    /** It warns that it has no DevTools classes, which these tests do not use. */
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    final ChromeDriver driver;
    final Path downloads;

    Browser(Path folder) {
        SELENIUM_LOG.setLevel(Level.SEVERE);
        downloads = folder.resolve("downloads");
        var options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1440,1000",
                        "--user-data-dir=" + folder.resolve("profile"),
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost",
                        "--force-prefers-reduced-motion")
                .setExperimentalOption(
                        "prefs",
                        Map.of(
                                "download.default_directory",
                                downloads.toString(),
                                "credentials_enable_service",
                                false));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // Chromium does not start as root with it.
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    static void eventually(ThrowingRunnable check) {
        await().atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(30))
                .pollInSameThread()
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(check);
    }

    /** Loads the page anew, even if only the fragment differs. */
    void open(String url) {
        driver.get("about:blank");
        driver.get(url);
    }

    void sees(String css, String... texts) {
        eventually(() -> assertThat(String.join("\n", texts(css))).contains(texts));
    }

    void seesCount(String css, int count) {
        eventually(() -> assertThat(driver.findElements(By.cssSelector(css))).hasSize(count));
    }

    /** What each of these elements shows now. */
    List<String> texts(String css) {
        Object texts = driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map((each) => each.innerText)", css);
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    void click(String css) {
        eventually(() -> driver.findElement(By.cssSelector(css)).click());
    }

    /** Clicks what has this text or this label, within the first element that {@code css} selects. */
    void click(String css, String name) {
        By named = By.xpath(".//*[text()='%s' or @aria-label='%s']".formatted(name, name));
        eventually(
                () -> driver.findElement(By.cssSelector(css)).findElement(named).click());
    }

    /** Replaces the text of the field with this label. */
    void type(String label, CharSequence... text) {
        By labelled = By.xpath("//*[@id=//label[.='%s']/@for] | //input[@aria-label='%s']".formatted(label, label));
        eventually(() -> {
            WebElement field = driver.findElement(labelled);
            field.clear();
            field.sendKeys(text);
        });
    }

    /** Presses keys wherever the focus is. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void hasFocusOn(String name) {
        eventually(() -> assertThat(driver.switchTo().activeElement().getAccessibleName())
                .contains(name));
    }

    void logIn(String user, String password) {
        type("User", user);
        type("Password", password, Keys.ENTER);
    }

    /** The console's warnings and errors since the last call. A breach of the content security policy is one. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    void screenshot(String name) throws IOException {
        Path folder = Files.createDirectories(Path.of("target", "screenshots"));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("These tests need '" + program + "' on the PATH."));
    }
}
