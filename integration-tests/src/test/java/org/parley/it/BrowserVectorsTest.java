package org.parley.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.SealingKey;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.TlsKey;

/** The class library that the client is compiled against differs from the JDK's in silence, so their results are compared. */
class BrowserVectorsTest {
    private static final Path COMPILED = Cli.ROOT.resolve("integration-tests/target/vectors");
    private static final String WORKER = """
            import { load } from './vendor/teavm.js';
            addEventListener('error', event => postMessage(String(event.error?.stack)));
            globalThis.vectorInput = new Int8Array(await (await fetch('input')).arrayBuffer());
            (await load(new URL('client.wasm', import.meta.url).href)).exports.main([]);""";

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBrowserGivesTheBytesThatTheJvmGives(boolean firefox, @TempDir Path folder) throws IOException {
        try (Browser browser = firefox
                ? Browser.firefox(Browser.Device.DESKTOP, folder)
                : Browser.chromium(Browser.Device.DESKTOP, folder)) {
            compare(browser);
        }
    }

    @Test
    void noPatternInTheClientNegatesACategoryWithinBracketsWhichTheBrowsersLibraryGetsWrong() throws IOException {
        assertThat(patterns())
                .hasSizeGreaterThan(30)
                .noneMatch(Pattern.compile("\\[\\^[^\\]]*\\\\p\\{").asPredicate());
    }

    /** The patterns that the client's sources spell out in one piece. A browser reads no lists or tables. */
    private static List<String> patterns() throws IOException {
        Pattern literal = Pattern.compile(
                "\\.(?:compile|matches|replaceAll|replaceFirst|split)\\(\\s*\"((?:[^\"\\\\\\n]|\\\\[^u])*+)\"[,)]");
        List<String> patterns = new ArrayList<>();
        for (String module : List.of("protocols/wire", "protocols/tally", "client-core", "app-support", "web-app")) {
            try (Stream<Path> files = Files.walk(Cli.ROOT.resolve(module).resolve("src/main/java"))) {
                for (Path file : files.filter(path ->
                                Files.isRegularFile(path) && !path.getParent().endsWith("files"))
                        .sorted()
                        .toList()) {
                    literal.matcher(Files.readString(file))
                            .results()
                            .forEach(found -> patterns.add(found.group(1).translateEscapes()));
                }
            }
        }
        return patterns;
    }

    static void compare(Browser browser) throws IOException {
        Fields input = input();
        List<String> expected = PlatformVectors.lines(input);
        for (Fields chain : input.list("chains", Fields.class, chain -> chain)) {
            assertThat(expected)
                    .contains("tally " + chain.text("name") + ": "
                            + (chain.has("badLink")
                                    ? "bad link " + chain.number("badLink")
                                    : chain.text("chainHash") + " " + chain.list("winners", Long.class, slot -> slot)));
        }
        assertThat(expected)
                .anyMatch(line -> line.startsWith("string c080: refused"))
                .anyMatch(line -> line.matches("calendar .*: \\d+ .*"));
        Map<String, byte[]> files = Map.of(
                "/index.html", "<title>Vectors</title>".getBytes(UTF_8),
                "/worker.js", WORKER.getBytes(UTF_8),
                "/input", input.encode().toArray(),
                "/client.wasm", Files.readAllBytes(COMPILED.resolve("client.wasm")),
                "/vendor/teavm.js", Files.readAllBytes(COMPILED.resolve("vendor/teavm.js")));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        files.forEach((path, content) -> server.createContext(path, exchange -> {
            try (exchange) {
                exchange.getResponseHeaders()
                        .set(
                                "Content-Type",
                                path.endsWith(".js")
                                        ? "text/javascript"
                                        : path.endsWith(".wasm") ? "application/wasm" : "text/html");
                exchange.sendResponseHeaders(200, content.length);
                exchange.getResponseBody().write(content);
            }
        }));
        server.start();
        try {
            browser.open("http://127.0.0.1:" + server.getAddress().getPort() + "/index.html")
                    .driver
                    .manage()
                    .timeouts()
                    .scriptTimeout(Duration.ofMinutes(3));
            String lines = (String) browser.driver.executeScript("""
                    const worker = new Worker('worker.js', {type: 'module'});
                    return new Promise(resolve => worker.onmessage = worker.onerror = event => resolve(event.data ?? event.message));""");
            List<String> found = lines.lines().toList();
            assertThat(found.size()).as("lines in %.2000s", lines).isEqualTo(expected.size());
            assertThat(IntStream.range(0, found.size())
                            .filter(line -> !found.get(line).equals(expected.get(line)))
                            .mapToObj(line -> found.get(line) + ", but the JVM has " + expected.get(line)))
                    .isEmpty();
        } finally {
            server.stop(0);
        }
    }

    private static Fields input() throws IOException {
        Bytes seed = Bytes.hash("vector", Bytes.EMPTY);
        Authority authority = Authority.create(Instant.now());
        TlsKey key = TlsKey.generate();
        Person person = Person.of(new Email("İΣ@example.org"), "Zoë 😀", key.publicKey(), seed, seed);
        String link = new Link(
                        Address.parse("[::1]:7421"),
                        List.of(Address.parse("example.org:7420")),
                        seed,
                        seed,
                        Optional.empty())
                .text();
        List<Fields> calendars = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Cli.ROOT.resolve("integration-tests/src/test/resources"))) {
            for (Path file : files.filter(path -> path.toString().matches(".*/[^/]*\\.(ics|ifb)"))
                    .sorted()
                    .toList()) {
                calendars.add(calendar(file.getFileName().toString(), Files.readAllBytes(file)));
            }
        }
        String weekly =
                "\uFEFFBEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nSUMMARY:Prüfung\nDTSTART;TZID=W. Europe Standard Time:20270301T090000\nDURATION:PT2H\nRRULE:FREQ=WEEKLY;BYDAY=MO,TH;COUNT=15\nEND:VEVENT\nEND:VCALENDAR\n";
        Stream.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)
                .forEach(charset -> calendars.add(calendar(charset.name(), weekly.getBytes(charset))));
        return new Fields()
                .putAll(
                        "chains",
                        JsonParser.parseString(Files.readString(Cli.ROOT.resolve("docs/tally-vectors.json")))
                                .getAsJsonArray()
                                .asList(),
                        BrowserVectorsTest::value)
                .putAll("calendars", calendars, file -> file)
                .putAll("patterns", patterns(), pattern -> pattern)
                .put("zones", String.join(",", ZoneId.getAvailableZoneIds()) + ",")
                .putAll("scripts", characters(), some -> some)
                .put("authority", authority.certificate().encoded())
                .put(
                        "certificate",
                        authority
                                .issue(Subject.user(person), key.publicKey(), Instant.now())
                                .encoded())
                .put("sealed", SealingKey.seal(new SealingKey(seed).publicKey(), seed, seed))
                .put("encrypted", new SecretKey(seed).encrypt(seed, Bytes.random(70_001)))
                .put("link", "> " + link.substring(0, 50) + "\r\n> \u200B" + link.substring(50) + ".");
    }

    /** All that this JDK knows, but for the ideographs and syllables, which are all alike. */
    private static Collection<String> characters() {
        return IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .filter(point -> Character.isDefined(point)
                        && !Character.isIdeographic(point)
                        && (point < 0xAC80 || point > 0xF8FF)
                        && point < 0xF0000)
                .boxed()
                .collect(Collectors.groupingBy(
                        point -> point / 256,
                        TreeMap::new,
                        Collectors.mapping(Character::toString, Collectors.joining())))
                .values();
    }

    private static Fields calendar(String name, byte[] content) {
        return new Fields().put("name", name).put("content", Bytes.of(content)).put("from", "2027-03-01T00:00:00Z");
    }

    private static Object value(JsonElement json) {
        if (json instanceof JsonObject object) {
            Fields fields = new Fields();
            object.asMap()
                    .forEach((name, member) ->
                            fields.putIfPresent(name, Optional.of(member), BrowserVectorsTest::value));
            return fields;
        } else if (json.isJsonArray()) {
            return json.getAsJsonArray().asList().stream()
                    .map(BrowserVectorsTest::value)
                    .toList();
        }
        return json.getAsJsonPrimitive().isString()
                ? json.getAsString()
                : json.getAsJsonPrimitive().isBoolean() ? (Object) json.getAsBoolean() : (Object) json.getAsLong();
    }
}
