package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.parley.api.Codec;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.Times;
import org.parley.client.meeting.internal.state.LostBranchReport;
import org.parley.client.meeting.internal.state.Phase;
import org.parley.client.meeting.internal.state.ProposalChecks;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;

/** How a meeting's values are written in its log. */
final class MeetingFormats {
    static final String KIND = "meeting";

    private static final int VERSION = 2;
    private static final int IF_NEED_BE = ProposalChecks.MAX_SLOTS + 1;
    private static final Codec<Integer> TIER = Codec.integer(0, IF_NEED_BE);

    /** Zones that the time zone database has renamed, by the names that older devices know. */
    private static final Map<String, String> FORMER_NAMES = Map.of(
            "Europe/Kyiv",
            "Europe/Kiev",
            "America/Nuuk",
            "America/Godthab",
            "Asia/Yangon",
            "Asia/Rangoon",
            "Pacific/Kanton",
            "Pacific/Enderbury");

    private MeetingFormats() {}

    static Fields opening(Proposal proposal) {
        Fields fields = Fields.version(VERSION)
                .put("kind", KIND)
                .put("salt", Bytes.random(32))
                .put("details", details(proposal.details()))
                .putAll("slots", proposal.slots(), MeetingFormats::slot)
                .putAll("invitees", proposal.invitees(), MeetingFormats::invitee)
                .put("open", proposal.open())
                .putIfPresent("deadline", proposal.deadline(), Instant::toEpochMilli)
                .put("minAnswers", proposal.minAnswers().getAsInt());
        return putMethod(fields, proposal.method());
    }

    static Fields putMethod(Fields fields, Method method) {
        Fields parameters = new Fields();
        method.parameters().forEach(parameters::put);
        fields.put("protocol", method.protocol())
                .put("rule", word(method.rule()))
                .put("levels", method.levels())
                .put("fallbacks", method.fallbacks())
                .put("parameters", parameters);
        if (method.keyholders() != Method.EVERYONE) {
            fields.put("keyholders", method.keyholders());
        }
        method.quorum().ifPresent(quorum -> fields.put("quorum", quorum));
        return fields;
    }

    /** Whether the meeting's tallies have proofs from the start, as in all formats but the first. */
    static boolean isProven(Fields opening) {
        return opening.versionWithin("meeting format", 1, VERSION) > 1;
    }

    /** The proposal as completed by {@link ProposalChecks#complete}. */
    static Proposal proposal(Fields opening, Email organiser) {
        Method method = method(opening, isProven(opening));
        List<Invitee> invitees = invitees(opening);
        return new Proposal(
                details(opening.fields("details")),
                slots(opening),
                invitees,
                opening.flag("open"),
                invitees.stream().anyMatch(invitee -> invitee.email().equals(organiser.address())),
                deadline(opening),
                OptionalInt.of(opening.integer("minAnswers", 2, Limits.MEMBERS)),
                method);
    }

    static Method method(Fields fields, boolean proven) {
        Fields given = fields.fields("parameters");
        Map<String, String> parameters = new HashMap<>();
        given.names().forEach(name -> parameters.put(name, given.text(name)));
        return new Method(
                fields.text("protocol"),
                constant(Rule.class, fields.text("rule")),
                fields.integer("levels", 1, ProposalChecks.MAX_SLOTS),
                fields.has("quorum")
                        ? OptionalInt.of(fields.integer("quorum", 2, Limits.MEMBERS))
                        : OptionalInt.empty(),
                parameters,
                fields.has("keyholders") ? fields.integer("keyholders", 2, Method.EVERYONE) : Method.EVERYONE,
                proven ? fields.integer("fallbacks", 0, Method.MOST_FALLBACKS) : 0);
    }

    static Fields details(Details details) {
        return new Fields()
                .put("title", details.title())
                .put("place", details.place())
                .put("notes", details.notes())
                .put("zone", details.zone().getId())
                .put("minutes", details.duration().toMinutes());
    }

    static Details details(Fields fields) {
        return new Details(
                fields.text("title"),
                fields.text("place"),
                fields.text("notes"),
                zone(fields.text("zone")),
                Duration.ofMinutes(fields.integer("minutes", 1, Integer.MAX_VALUE)));
    }

    /** Slots are instants, so a device that lacks the meeting's zone still has them right. It names them in UTC. */
    static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            return FORMER_NAMES.containsKey(name) ? zone(requireNonNull(FORMER_NAMES.get(name))) : ZoneId.of("UTC");
        }
    }

    /** A day's bounds are stored with it, so that devices with different zone tables agree on the slot. */
    static Fields slot(Slot slot) {
        return new Fields()
                .put("start", slot.start().toEpochMilli())
                .put("end", slot.end().toEpochMilli())
                .putIfPresent("day", slot.day(), LocalDate::toString);
    }

    static Slot slot(Fields fields) {
        return new Slot(
                Instant.ofEpochMilli(fields.number("start")),
                Instant.ofEpochMilli(fields.number("end")),
                fields.optional("day", Fields::text).map(Times::date));
    }

    static List<Slot> slots(Fields fields) {
        List<Slot> slots = List.copyOf(new TreeSet<>(fields.list("slots", Fields.class, MeetingFormats::slot)));
        if (slots.isEmpty() || slots.size() > ProposalChecks.MAX_SLOTS) {
            throw Refusal.malformed("a meeting has 1 to " + ProposalChecks.MAX_SLOTS + " slots");
        }
        return slots;
    }

    static Fields invitee(Invitee invitee) {
        return new Fields().put("email", invitee.email()).put("need", word(invitee.need()));
    }

    static List<Invitee> invitees(Fields fields) {
        return fields.list(
                "invitees",
                Fields.class,
                invitee -> new Invitee(invitee.text("email"), constant(Invitee.Need.class, invitee.text("need"))));
    }

    static Optional<Instant> deadline(Fields fields) {
        return fields.optional("deadline", Fields::number).map(Instant::ofEpochMilli);
    }

    static Fields putReport(Fields fields, LostBranchReport report) {
        return fields.put("generation", report.generation())
                .put("shared", report.shared())
                .put("lostHead", report.lostHead())
                .put("phase", word(report.phase()))
                .put("revealed", report.revealed())
                .putAll("slots", report.slots(), MeetingFormats::slot)
                .putIfPresent("deadline", report.deadline(), Instant::toEpochMilli)
                .putAll(
                        "invitees",
                        report.answers().entrySet(),
                        seat -> invitee(seat.getKey()).putIfPresent("answer", seat.getValue(), key -> key));
    }

    static LostBranchReport report(Fields fields) {
        List<Invitee> invitees = invitees(fields);
        List<Optional<String>> keys =
                fields.list("invitees", Fields.class, seat -> seat.optional("answer", Fields::text));
        Map<Invitee, Optional<String>> answers = new LinkedHashMap<>();
        IntStream.range(0, invitees.size()).forEach(i -> answers.put(invitees.get(i), keys.get(i)));
        return new LostBranchReport(
                fields.number("generation"),
                fields.number("shared"),
                fields.integer("lostHead", 0, Integer.MAX_VALUE),
                constant(Phase.class, fields.text("phase")),
                fields.flag("revealed"),
                slots(fields),
                deadline(fields),
                answers);
    }

    static Fields putGuards(Fields fields, Set<UserId> guards) {
        return guards.isEmpty() ? fields : fields.putAll("guards", guards, UserId::bytes);
    }

    static Set<UserId> guards(Fields fields) {
        return Set.copyOf(fields.list("guards", Bytes.class, UserId::new));
    }

    /** Each slot's tier, a mark for "if need be", or 0. Its length depends on the number of slots alone. */
    static Bytes note(Answer answer) {
        Map<Slot, Integer> places = new HashMap<>();
        IntStream.range(0, answer.tiers().size())
                .forEach(tier -> answer.tiers().get(tier).forEach(slot -> places.put(slot, tier + 1)));
        answer.ifNeedBe().forEach(slot -> places.put(slot, IF_NEED_BE));
        return Bytes.of(TIER.times(answer.seen().size())
                .encode(answer.seen().stream()
                        .map(slot -> places.getOrDefault(slot, 0))
                        .collect(toList())));
    }

    static Answer answer(List<Slot> seen, Bytes note) {
        List<Integer> places = TIER.times(seen.size()).decode(note.toArray());
        Map<Integer, List<Slot>> tiers = new TreeMap<>();
        for (int i = 0; i < seen.size(); i++) {
            tiers.computeIfAbsent(places.get(i), place -> new ArrayList<>()).add(seen.get(i));
        }
        tiers.remove(0);
        List<Slot> ifNeedBe = Optional.ofNullable(tiers.remove(IF_NEED_BE)).orElse(List.of());
        return new Answer(seen, new ArrayList<>(tiers.values()), ifNeedBe);
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static <E extends Enum<E>> E constant(Class<E> type, String word) {
        return EnumSet.allOf(type).stream()
                .filter(constant -> word(constant).equals(word))
                .findFirst()
                .orElseThrow(MeetingFormats::unknown);
    }

    static Refusal unknown() {
        return Refusal.malformed("it needs a later release of Parley, or is damaged");
    }
}
