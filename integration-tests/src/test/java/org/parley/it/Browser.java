package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A real browser with a fresh profile, used as a person would use it: by the words on the screen. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    /** An open dialog hides all else from its user. */
    private static final String FIND = """
            const [selector, words] = arguments;
            const scope = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document;
            const name = each => (each.getAttribute('aria-label') ?? each.innerText).replace(/\\s+/g, ' ').trim();
            const found = [...scope.querySelectorAll(selector)].filter(each => each.checkVisibility() && each.getAttribute('aria-busy') !== 'true');
            const best = found.find(each => name(each) === words) ?? found.find(each => name(each).startsWith(words));
            best?.scrollIntoView({block: 'center'});
            return best?.control ?? best ?? null;""";

    /** A device, and how its owner has set it up. */
    record Device(boolean phone, boolean dark, String locale, String zone) {
        static final Device PHONE = new Device(true, false, "en-GB", "Europe/Berlin");
        static final Device DESKTOP = new Device(false, false, "en-GB", "Europe/Berlin");

        Device inTheDark() {
            return new Device(phone, true, locale, zone);
        }

        Device in(String otherLocale, String otherZone) {
            return new Device(phone, dark, otherLocale, otherZone);
        }
    }

    final RemoteWebDriver driver;
    private final Path downloads;

    Browser(RemoteWebDriver driver, Path downloads) {
        this.driver = driver;
        this.downloads = downloads;
    }

    static Browser chromium(Device device, Path downloads) {
        Tools.need("chromium", "chromedriver");
        ChromeOptions options = new ChromeOptions()
                .setBinary(Tools.find("chromium").orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-component-update",
                        "--disable-dev-shm-usage",
                        "--window-size=1200,950",
                        "--accept-lang=" + device.locale(),
                        "--lang=" + device.locale())
                .setExperimentalOption(
                        "prefs",
                        Map.of(
                                "download.default_directory",
                                downloads.toString(),
                                "intl.accept_languages",
                                device.locale()));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        if (device.phone()) {
            options.setExperimentalOption(
                    "mobileEmulation",
                    Map.of("deviceMetrics", Map.of("width", 360, "height", 740, "pixelRatio", 2.0, "touch", true)));
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
        ChromeDriver driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Tools.find("chromedriver").orElseThrow())
                        .withEnvironment(Map.of("TZ", device.zone()))
                        .build(),
                options);
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of(
                        "features",
                        List.of(Map.of("name", "prefers-color-scheme", "value", device.dark() ? "dark" : "light"))));
        return new Browser(driver, downloads);
    }

    static Browser firefox(Device device, Path downloads) {
        Tools.need("firefox-esr", "geckodriver");
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(Tools.find("firefox-esr").orElseThrow().toPath())
                .addArguments("-headless")
                .addPreference("intl.accept_languages", device.locale())
                .addPreference("browser.download.folderList", 2)
                .addPreference("browser.download.dir", downloads.toString());
        return new Browser(
                new FirefoxDriver(
                        new GeckoDriverService.Builder()
                                .usingDriverExecutable(Tools.find("geckodriver").orElseThrow())
                                .withEnvironment(Map.of("TZ", device.zone()))
                                .build(),
                        options),
                downloads);
    }

    Browser open(String url) {
        driver.get(url);
        return this;
    }

    Browser reload() {
        driver.navigate().refresh();
        return this;
    }

    /** The button, link, choice or fold with those words, or else the first that starts with them. */
    Browser press(String words) {
        until("press " + words, () -> {
            WebElement found = (WebElement) driver.executeScript(FIND, "button, a, label.choice, summary", words);
            if (found != null) {
                found.click();
            }
            return found != null;
        });
        return this;
    }

    Browser type(String label, String text) {
        WebElement field = field(label);
        field.sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE);
        field.sendKeys(text);
        return this;
    }

    /** For lists, and for fields whose keys depend on the region. */
    Browser set(String label, String value) {
        driver.executeScript(
                "arguments[0].value = arguments[1]; for (const kind of ['input', 'change']) arguments[0].dispatchEvent(new Event(kind));",
                field(label),
                value);
        return this;
    }

    String valueOf(String label) {
        return field(label).getDomProperty("value");
    }

    /** Taps the slots with these numbers, from 1. */
    Browser tap(int... slots) {
        for (int slot : slots) {
            until("slot " + slot, () -> marks().size() >= slot);
            List<String> before = marks();
            WebElement cell = driver.findElements(By.className("cell")).get(slot - 1);
            driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", cell);
            cell.click();
            until("a new mark", () -> !marks().equals(before));
        }
        return this;
    }

    List<String> marks() {
        return strings("return [...document.querySelectorAll('.cell')].map(cell => cell.dataset.mark)");
    }

    Browser showsMarks(String... marks) {
        until("marks " + List.of(marks), () -> marks().equals(List.of(marks)));
        return this;
    }

    Browser shows(String... words) {
        until("show " + List.of(words), () -> Stream.of(words).allMatch(text()::contains));
        return this;
    }

    Browser lacks(String words) {
        until("lack " + words, () -> !text().contains(words));
        return this;
    }

    String text() {
        return ((String) driver.executeScript("return document.body.innerText")).replaceAll("[\\u202f\\u00a0]", " ");
    }

    String downloaded(String name) throws IOException {
        Path file = downloads.resolve(name);
        until("download " + name, () -> file.toFile().length() > 0);
        return Files.readString(file);
    }

    /** Fails on whatever axe finds and on a page that is wider than its screen. {@code -Dparley.screenshots=DIR} also saves a picture. */
    Browser check(String name) throws IOException {
        String folder = System.getProperty("parley.screenshots");
        if (folder != null) {
            Files.write(Files.createDirectories(Path.of(folder)).resolve("web-" + name + ".png"), picture());
        }
        try (InputStream axe = Browser.class.getResourceAsStream("/axe.min.js")) {
            if (!(Boolean) driver.executeScript("return 'axe' in window")) {
                driver.executeScript(new String(axe.readAllBytes(), StandardCharsets.UTF_8));
            }
        }
        assertThat(
                        strings(
                                "return axe.run({preload: false}).then(found => found.violations.flatMap(rule => rule.nodes.map(node => rule.id + ' ' + node.html + node.failureSummary)))"))
                .as("what axe finds in %s", name)
                .isEmpty();
        assertThat(
                        (Long)
                                driver.executeScript(
                                        "return document.documentElement.scrollWidth - Math.min(screen.width < 600 ? screen.width : Infinity, innerWidth)"))
                .as("pixels that %s is too wide", name)
                .isLessThanOrEqualTo(0);
        return this;
    }

    /** What the page and its worker have logged as errors, which includes whatever a security policy has blocked. */
    List<String> errors() {
        return driver instanceof ChromeDriver
                ? driver.manage().logs().get("browser").getAll().stream()
                        .filter(entry -> entry.getLevel().getName().equals("SEVERE"))
                        .map(entry -> entry.getMessage())
                        .toList()
                : List.of();
    }

    void until(String what, Callable<Boolean> condition) {
        try {
            await().pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(100))
                    .atMost(PATIENCE)
                    .ignoreException(StaleElementReferenceException.class)
                    .until(condition);
        } catch (org.awaitility.core.ConditionTimeoutException e) {
            throw new AssertionError("The page does not " + what + ". It shows:\n" + text() + "\n" + errors(), e);
        }
    }

    private byte[] picture() {
        if (driver instanceof ChromeDriver chrome
                && driver.findElements(By.cssSelector("dialog[open]")).isEmpty()) {
            // At the foot of the page, the bar that sticks to the screen's edge covers nothing.
            driver.executeScript("scrollTo(0, document.body.scrollHeight)");
            return Base64.getDecoder().decode((String)
                    chrome.executeCdpCommand("Page.captureScreenshot", Map.of("captureBeyondViewport", true))
                            .get("data"));
        }
        return driver.getScreenshotAs(OutputType.BYTES);
    }

    private WebElement field(String label) {
        AtomicReference<WebElement> field = new AtomicReference<>();
        until("have the field " + label, () -> {
            field.set((WebElement)
                    driver.executeScript(FIND, ".field label, input[aria-label], select[aria-label]", label));
            return field.get() != null;
        });
        return field.get();
    }

    private List<String> strings(String script) {
        return ((List<?>) driver.executeScript(script))
                .stream().map(String::valueOf).toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
