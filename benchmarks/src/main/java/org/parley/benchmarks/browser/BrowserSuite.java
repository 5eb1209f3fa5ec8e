package org.parley.benchmarks.browser;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.parley.benchmarks.ClientJvm;
import org.parley.benchmarks.Command;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Suite;
import org.parley.benchmarks.Table;
import org.parley.cli.internal.server.Installation;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;

/** The real page in Chromium against real servers, beside a JVM client in the same meeting. */
public final class BrowserSuite implements Suite {
    private static final long MOST_BYTES = 2_000_000;
    private static final double MOST_RATIO = 3;

    /** Runs the steps that follow it in the page, and times them. Meanwhile it notes the longest that the page, or a tap, had to wait. */
    private static final String TIMED = """
            const { ask, state } = await import('./core/client.js');
            const pause = () => new Promise(resolve => setTimeout(resolve, 10));
            const until = async condition => { while (!(state.now && condition(state.now))) await pause(); };
            const longest = async step => { let most = 0; while (!done) { const from = performance.now(); await step(); most = Math.max(most, performance.now() - from); } return most; };
            let done = false;
            await until(() => true);
            const loaded = performance.now();
            const waits = [longest(pause), longest(() => pause().then(() => ask('form.blank')))];
            %s
            done = true;
            return [performance.now() - loaded, ...await Promise.all(waits), performance.getEntriesByName('first-contentful-paint')[0].startTime, loaded];""";

    private record Timed(double millis, double pageWait, double tapWait, double firstPaint, double clientLoaded) {}

    @Override
    public boolean run(PerformancePage page) throws Exception {
        Path folder = Files.createTempDirectory("parley-browser");
        Table table = new Table(
                "People × slots",
                "Visit",
                "JVM, s",
                "Chromium, s",
                "Ratio",
                "Page's longest pause, ms",
                "Longest wait for a tap, ms");
        try (Installation servers = Installation.onLoopback(folder.resolve("servers"), 0, 0, Clock.systemUTC())) {
            String web = servers.serveWeb(0).toString();
            long bytes = bytesToLoad(web, page.checkout().resolve("web-app/target/classes/org/parley/web/files"));
            boolean met = bytes <= MOST_BYTES;
            String load = "";
            for (int[] size : new int[][] {{8, 20}, {20, 50}}) {
                ChromeDriver chromium = chromium();
                try {
                    chromium.get(web + "/");
                    Timed first = timed(chromium, "");
                    chromium.navigate().refresh();
                    load =
                            "A first visit loads %s MB. On loopback the page shows after %s ms, and the client is ready after %s ms, or %s ms from the cache."
                                    .formatted(
                                            Table.format(bytes / 1e6),
                                            Math.round(first.firstPaint()),
                                            Math.round(first.clientLoaded()),
                                            Math.round(timed(chromium, "").clientLoaded()));
                    met &= meet(servers, chromium, folder.resolve("of-" + size[0]), size[0], size[1], table);
                } finally {
                    chromium.quit();
                }
            }
            page.write("browser", load + "\n\n" + table + "\n\n" + PerformancePage.machine());
            return met;
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    /** All but the last two answer beforehand. Of those two, the JVM goes first, so the browser has a little more to check. */
    private static boolean meet(
            Installation servers, ChromeDriver chromium, Path folder, int count, int slotCount, Table table)
            throws Exception {
        List<Client> people = IntStream.range(0, count)
                .mapToObj(i -> Client.register(
                        ClientSettings.in(folder.resolve("p" + i)),
                        servers.link().text(),
                        "P" + i,
                        "p" + i + "-of-" + count + "@example.org"))
                .toList();
        try {
            List<Slot> slots = IntStream.range(0, slotCount)
                    .mapToObj(i -> Slot.at(
                            Instant.parse("2091-03-01T09:00:00Z").plus(Duration.ofHours(6L * i)), Duration.ofHours(1)))
                    .toList();
            Meetings organiser = people.get(0).meetings();
            String id = organiser
                    .create(Proposal.of(
                                    new Details("Benchmark", "", "", ZoneOffset.UTC, Duration.ofHours(1)),
                                    slots,
                                    people.stream()
                                            .skip(1)
                                            .map(client -> new Invitee(
                                                    client.account().me().email(), Invitee.Need.BY_RULE))
                                            .toList())
                            .openToAnyone()
                            .withMethod(Method.availability()))
                    .id();
            List<Client> early = people.subList(0, count - 2);
            for (Client client : early) {
                client.refresh();
                Answer answer = Answer.availability(slots, slots.subList(0, 1), slots.subList(1, 3));
                client.meetings()
                        .get(id)
                        .keyChoice()
                        .ifPresentOrElse(
                                choice -> client.meetings().answerAsGuest(id, answer, choice.keyholders()),
                                () -> client.meetings().answer(id, answer));
                client.sync();
            }
            Path onJvm = folder.resolve("p" + (count - 2));
            double jvmAnswer = jvmVisit(onJvm.toString(), id);
            timed(
                    chromium,
                    "await ask('link.restore', {link: '%s'}); await until(now => !now.loading); await ask('open', {id: '%s'}); await ask('answer.all');"
                            .formatted(people.get(count - 1).account().personalLink(), id));
            Timed answer = timed(
                    chromium,
                    "await ask('answer.send', {id: '%s', version: state.now.open.answer.version}); await until(now => !now.working);"
                            .formatted(id));
            String address = String.valueOf(chromium.getCurrentUrl());
            chromium.get("about:blank");
            organiser.close(id);
            early.subList(0, Method.DEFAULT_KEYHOLDERS).forEach(Client::sync);
            double jvmFinish = jvmVisit(onJvm.toString());
            chromium.get(address);
            Timed finish = timed(chromium, "await until(now => now.meetings[0].decided);");
            people.get(0).refresh();
            if (!organiser.get(id).winners().equals(slots.subList(0, 1))) {
                throw new IllegalStateException("The meeting has the wrong result.");
            }
            String size = count + " × " + slotCount;
            table.row(
                    size,
                    "answer",
                    jvmAnswer / 1000,
                    answer.millis() / 1000,
                    answer.millis() / jvmAnswer,
                    Math.round(answer.pageWait()),
                    Math.round(answer.tapWait()));
            table.row(
                    size,
                    "finish",
                    jvmFinish / 1000,
                    finish.millis() / 1000,
                    finish.millis() / jvmFinish,
                    Math.round(finish.pageWait()),
                    Math.round(finish.tapWait()));
            return answer.millis() <= MOST_RATIO * jvmAnswer && finish.millis() <= MOST_RATIO * jvmFinish;
        } finally {
            people.forEach(Client::close);
        }
    }

    private static double jvmVisit(String... arguments) throws IOException, InterruptedException {
        return Double.parseDouble(Command.output(ClientJvm.command(512, JvmVisit.class, arguments)));
    }

    private static Timed timed(ChromeDriver chromium, String steps) {
        double[] found = ((List<?>) requireNonNull(
                        chromium.executeScript("return (async () => {" + TIMED.formatted(steps) + "})()")))
                .stream().mapToDouble(number -> ((Number) number).doubleValue()).toArray();
        return new Timed(found[0], found[1], found[2], found[3], found[4]);
    }

    /** Every file as the server compresses it, both languages included. */
    private static long bytesToLoad(String web, Path files) throws IOException, InterruptedException {
        HttpClient http = HttpClient.newHttpClient();
        long bytes = 0;
        try (Stream<Path> all = Files.walk(files)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                HttpResponse<byte[]> response = http.send(
                        HttpRequest.newBuilder(URI.create(web + "/"
                                        + files.relativize(file).toString().replace(File.separator, "/")))
                                .header("Accept-Encoding", "gzip")
                                .build(),
                        HttpResponse.BodyHandlers.ofByteArray());
                if (response.statusCode() != 200) {
                    throw new IOException("The server does not serve " + file.getFileName() + ".");
                }
                bytes += response.body().length;
            }
        }
        return bytes;
    }

    private static ChromeDriver chromium() throws IOException, InterruptedException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Command.output(List.of("which", "chromium")))
                .addArguments("--headless", "--disable-gpu", "--disable-component-update");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setScriptTimeout(Duration.ofMinutes(5));
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File(Command.output(List.of("which", "chromedriver"))))
                        .build(),
                options);
    }
}
