package org.parley.it;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.parley.api.BadInputException;
import org.parley.app.spi.FormChoices;
import org.parley.app.spi.Words;
import org.parley.client.meeting.Clashes;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.Times;
import org.parley.client.text.spi.Texts;
import org.parley.client.vault.spi.SecretKey;
import org.parley.tally.spi.BadLinkException;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.DealtKey;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyRule;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.SealingKey;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.pki.TlsKey;
import org.teavm.jso.JSBody;
import org.teavm.jso.typedarrays.Int8Array;

/** What all clients must agree on, computed by the same code on the JVM and, compiled as the client is, in a browser. */
public final class PlatformVectors {
    private static final List<String> TEXTS = List.of(
            "Ada@Example.ORG",
            " İstanbul@örnek.tr ",
            "ΟΔΟΣ@ΟΔΟΣ.gr",
            "ΣΑΣ.ΣΑ@x.gr",
            "Jose\u0301@example.org",
            "STRAẞE@ß.de",
            "\u212Bke@\u212A.se",
            "𐐀@𐐁.org",
            "a\u200Bb@example.org",
            "a\u00A0b@example.org",
            "a\u2028@b",
            "a\u0085@b",
            "\u00ADa@b",
            new String(new char[] {'a', 0xD800, '@', 'b'}),
            "😀@example.org",
            "a\uDB40\uDC01@b",
            "한글@\u1112\u1161\u11AB.kr",
            "x".repeat(64),
            "x".repeat(65),
            "",
            "\t\r\n",
            "one\r\ntwo\rthree",
            "\"Doe, Jane\" <jane@example.org>; Bo <bo@example.org>",
            "„Müller, Jörg“ <j@example.de>，k@example.de",
            "Ben Example, Jane Doe <j@example.org>",
            "a@b.org\tAda\nc@d.org\tCleo",
            "2027-03-28T02:30",
            "2027-10-31 2:30",
            "2027-10-31T02:30+01:00",
            "2027-03-21 4:30 p.m.",
            "2027-03-21T09:00-10:00",
            "2027-02-30T10:00",
            "1h30m",
            "1,5 Std.");
    private static final List<String> ZONES = List.of(
            "UTC",
            "Europe/Berlin",
            "Europe/Dublin",
            "Europe/London",
            "Europe/Kyiv",
            "Europe/Moscow",
            "Europe/Istanbul",
            "America/New_York",
            "America/Santiago",
            "America/Sao_Paulo",
            "America/Mexico_City",
            "America/St_Johns",
            "America/Havana",
            "America/Nuuk",
            "Asia/Calcutta",
            "Asia/Kathmandu",
            "Asia/Tehran",
            "Asia/Jerusalem",
            "Asia/Tokyo",
            "Africa/Cairo",
            "Australia/Lord_Howe",
            "Australia/Sydney",
            "Pacific/Chatham",
            "Etc/GMT+5",
            "+05:30");

    private static final Tally.Parallel IN_ORDER = new Tally.Parallel() {
        @Override
        public <T> List<T> map(int count, IntFunction<T> task) {
            return IntStream.range(0, count).mapToObj(task).collect(toList());
        }
    };

    private PlatformVectors() {}

    public static void main(String[] unused) {
        answer(String.join("\n", lines(Fields.decode(Bytes.of(input().copyToJavaArray())))));
    }

    @JSBody(script = "return vectorInput;")
    private static native Int8Array input();

    @JSBody(params = "lines", script = "postMessage(lines);")
    private static native void answer(String lines);

    static List<String> lines(Fields input) {
        Locale.setDefault(Locale.ENGLISH);
        Map<String, Supplier<Object>> all = new LinkedHashMap<>();
        input.list("chains", Fields.class, chain -> chain)
                .forEach(chain -> all.put("tally " + chain.text("name"), () -> verified(chain)));
        input.list("calendars", Fields.class, file -> file)
                .forEach(file -> all.put("calendar " + file.text("name"), () -> busyHours(file)));
        for (String text : TEXTS) {
            String name = escaped(text);
            all.put(
                    "address " + name,
                    () -> Bytes.utf8(new Email(text).address()).hex());
            all.put("name " + name, () -> Bytes.utf8(Person.cleanName(text)).hex());
            all.put("title " + name, () -> Bytes.utf8(Texts.tidy(text)).hex());
            all.put(
                    "list " + name,
                    () -> Invitee.parseAll(text).stream().map(Invitee::email).collect(joining(" ")));
            all.put("time " + name, () -> Times.instant(text, ZoneId.of("Europe/Berlin")));
            all.put("length " + name, () -> Times.duration(text));
            all.put(
                    "round trip " + name,
                    () -> Fields.decode(new Fields().put("a", text).encode())
                            .encode()
                            .hex());
        }
        for (String utf8 : List.of(
                "c080", "eda080", "eda0bdedb880", "f4908080", "e282", "ff", "efbbbf", "efbfbd", "f09f9880", "00")) {
            all.put(
                    "string " + utf8,
                    () -> Fields.decode(Bytes.fromHex("81a161a" + utf8.length() / 2 + utf8))
                            .text("a"));
        }
        for (long number :
                new long[] {0, -1, -33, 127, 128, 65_536, -65_537, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE}) {
            all.put(
                    "number " + number,
                    () -> new Fields().put("n", number).encode().hex() + " "
                            + Fields.decode(new Fields().put("n", number).encode())
                                    .number("n"));
        }
        input.list("scripts", String.class, some -> some)
                .forEach(some -> all.put(
                        "characters from " + some.codePointAt(0),
                        () -> Bytes.utf8(some.codePoints()
                                        .mapToObj(PlatformVectors::inAddressAndName)
                                        .collect(joining()))
                                .sha256()
                                .hex()));
        input.list("patterns", String.class, pattern -> pattern)
                .forEach(pattern -> all.put(
                        "pattern " + escaped(pattern),
                        () -> TEXTS.stream()
                                .map(text -> text.replaceAll(pattern, "<$0>"))
                                .collect(joining("|"))
                                .hashCode()));
        all.put(
                "zones on offer that the JVM lacks",
                () -> FormChoices.zoneIds(ZoneId.of("UTC")).stream()
                        .filter(id -> !input.text("zones").contains(id + ","))
                        .collect(joining(" ")));
        ZONES.forEach(zone -> all.put("zone " + zone, () -> days(ZoneId.of(zone))));
        Bytes seed = Bytes.hash("vector", Bytes.EMPTY);
        Certificate authority = Certificate.parse(input.bytes("authority"));
        all.put(
                "certificate",
                () -> Certificate.parse(input.bytes("certificate"))
                                .issuedBy(authority, Role.USER)
                                .person()
                                .id() + " " + authority.expiry());
        all.put(
                "signature",
                () -> new SigningKey(seed).sign("vector", seed).hex()
                        + TlsKey.fromSecret(seed).toFields().encode().hex());
        all.put(
                "sealed",
                () -> new SealingKey(seed)
                        .open(seed, input.bytes("sealed"))
                        .get()
                        .hex());
        all.put(
                "encrypted",
                () -> new SecretKey(seed)
                                .decrypt(seed, input.bytes("encrypted"))
                                .get()
                                .sha256()
                                .hex()
                        + new SecretKey(seed)
                                .decrypt(Bytes.EMPTY, input.bytes("encrypted"))
                                .isPresent());
        all.put("link", () -> Link.parse(input.text("link")).text());
        all.put(
                "sentences",
                () -> Texts.get("account.taken", "%s") + Words.tr("open.none") + Words.tr("too_few.guest", "A", 3));
        all.put("random", () -> Bytes.random(100_000).slice(99_900, 100_000).equals(Bytes.of(new byte[100])));
        return all.entrySet().stream()
                .map(vector -> vector.getKey() + ": " + outcome(vector.getValue()))
                .collect(toList());
    }

    private static String outcome(Supplier<Object> vector) {
        try {
            return escaped(String.valueOf(vector.get()));
        } catch (Refusal | BadInputException | PatternSyntaxException e) {
            return "refused: " + escaped(e.getMessage());
        }
    }

    private static String inAddressAndName(int codePoint) {
        String text = "a" + new String(Character.toChars(codePoint)) + "@b";
        return outcome(() -> new Email(text).address()) + outcome(() -> Person.cleanName(text));
    }

    private static String escaped(String text) {
        return text.chars()
                .mapToObj(unit -> unit >= ' ' && unit <= '~'
                        ? String.valueOf((char) unit)
                        : "{" + Integer.toHexString(unit) + "}")
                .collect(joining());
    }

    /** Each day of four past years, which no release of the zone data disputes, whose length or clock changes are not those of the day before. */
    private static String days(ZoneId zone) {
        StringBuilder changes = new StringBuilder();
        String before = "";
        for (LocalDate day = LocalDate.of(2021, 1, 1); day.getYear() < 2025; day = day.plusDays(1)) {
            Slot whole = Slot.wholeDay(day, zone);
            String now = Duration.between(whole.start(), whole.end()) + " "
                    + whole.start().atZone(zone).getOffset() + " "
                    + zone.getRules().getTransition(day.atTime(2, 30));
            changes.append(now.equals(before) ? "" : day + " " + now + "; ");
            before = now;
        }
        return changes.toString();
    }

    private static Object busyHours(Fields file) {
        Instant first = Instant.parse(file.text("from"));
        List<Slot> hours = IntStream.range(0, 24 * 60)
                .mapToObj(hour -> Slot.at(first.plusSeconds(3600L * hour), Duration.ofHours(1)))
                .collect(toList());
        Clashes found =
                Clashes.of(hours, file.text("name"), file.bytes("content").toArray(), ZoneId.of("Europe/Berlin"));
        return new TreeSet<>(found.busy())
                        .stream()
                                .map(slot -> String.valueOf(
                                        Duration.between(first, slot.start()).toHours()))
                                .collect(joining(" "))
                + found.problems();
    }

    /** A chain of {@code docs/tally-vectors.json}. */
    private static Object verified(Fields chain) {
        Optional<DealtKey> dealt = chain.optional("dealtKey", Fields::fields)
                .map(key -> new DealtKey(
                        (int) key.number("quorum"), (int) key.number("holders"), hex(key, "key"), hex(key, "roster")));
        ProvenTally tally = new ProvenTally(
                new ChainTerms(
                        TallyRule.valueOf(chain.text("rule")),
                        (int) chain.number("levels"),
                        chain.list("slots", Long.class, Long::intValue),
                        dealt,
                        hex(chain, "context")),
                IN_ORDER);
        List<TallyLink> links = chain.list(
                "links",
                Fields.class,
                link -> new TallyLink(action(link), hex(link, "sender"), hex(link, "id"), () -> hex(link, "body")));
        try {
            return Bytes.of(tally.verify(links, Optional.empty())).hex() + " "
                    + tally.read(links, Optional.empty()).get().winners();
        } catch (BadLinkException e) {
            return "bad link " + e.link();
        }
    }

    private static TallyAction action(Fields link) {
        Set<Integer> slots = Set.copyOf(link.list("slots", Long.class, Long::intValue));
        return switch ((int) link.number("action")) {
            case 1 ->
                new TallyAction.AddAnswer(link.flag("required"), link.optional("layerHash", PlatformVectors::hex));
            case 2 -> new TallyAction.ChangeAnswer();
            case 3 -> new TallyAction.WithdrawAnswer();
            case 4 -> new TallyAction.RemoveSlots(slots);
            case 5 -> new TallyAction.CloseAnswers(slots);
            default -> new TallyAction.FinishClosing();
        };
    }

    private static byte[] hex(Fields fields, String name) {
        return Bytes.fromHex(fields.text(name)).toArray();
    }
}
