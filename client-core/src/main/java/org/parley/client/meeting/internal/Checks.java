package org.parley.client.meeting.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.parley.api.BadInputException;
import org.parley.api.Protocols;
import org.parley.api.Setup;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.InvalidMeetingException.Part;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;
import org.parley.client.text.internal.Texts;
import org.parley.tally.internal.Tally;
import org.parley.wire.internal.Email;
import org.parley.wire.internal.Limits;

/** Whether a meeting can be held as proposed. */
public final class Checks {
    static final int MAX_SLOTS = 500;

    private static final int DEFAULT_MIN_ANSWERS = 3;
    private static final int QUORUM_ADVISED_ABOVE = 15;
    private static final int MAX_LEVELS = 100;
    /** Not {@code colluders}: dropping someone unasked is safe only while every share is needed. */
    private static final Set<String> MPROS_PARAMETERS = Set.of("cryptosystem", "key-bits");

    private Checks() {}

    public static void require(boolean holds, Part part, String key, Object... arguments) {
        if (!holds) {
            throw new InvalidMeetingException(part, Texts.get(key, arguments));
        }
    }

    /** The proposal with its defaults filled in: the organiser first among the invitees if attending, each person once. */
    static Proposal complete(Proposal proposal, Email organiser, Instant now, Protocols protocols) {
        List<Invitee> people = new ArrayList<>(proposal.invitees());
        if (proposal.attending()) {
            people.add(0, new Invitee(organiser.address(), Invitee.Need.BY_RULE));
        } else {
            require(
                    people.stream().noneMatch(person -> person.email().equals(organiser.address())),
                    Part.PEOPLE,
                    "people.self");
        }
        people = merged(people);
        require(proposal.open() || people.size() >= 2, Part.PEOPLE, "people.few");
        int least = proposal.minAnswers()
                .orElse(proposal.open() ? DEFAULT_MIN_ANSWERS : Math.min(DEFAULT_MIN_ANSWERS, people.size()));
        require(least >= 2, Part.MIN_ANSWERS, "min.low");
        require(proposal.open() || least <= people.size(), Part.MIN_ANSWERS, "min.high", least, people.size());
        proposal.deadline().ifPresent(deadline -> deadline(deadline, now));

        Method method = proposal.method();
        if (method.quorum().isPresent()) {
            require(!proposal.open(), Part.METHOD, "quorum.open");
            int quorum = method.quorum().getAsInt();
            require(quorum >= 2 && quorum <= people.size(), Part.METHOD, "quorum.range", people.size());
        }
        require(
                !method.isTally() || (method.levels() >= 1 && method.levels() <= MAX_LEVELS),
                Part.METHOD,
                "method.levels",
                MAX_LEVELS);
        needs(method, people);
        size(method, proposal.slots().size(), Math.max(least, people.size()), protocols);
        return new Proposal(
                proposal.details(),
                proposal.slots(),
                people,
                proposal.open(),
                proposal.attending(),
                proposal.deadline(),
                OptionalInt.of(least),
                method);
    }

    static List<String> advice(Proposal complete, Instant now) {
        List<String> advice = new ArrayList<>();
        int people = complete.invitees().size();
        if (people > QUORUM_ADVISED_ABOVE && !complete.method().quorum().isPresent()) {
            advice.add(Texts.get("advice.quorum", people, Method.majorityOf(people)));
        }
        if (complete.slots().get(0).end().isBefore(now)) {
            advice.add(Texts.get("advice.past"));
        } else if (complete.deadline()
                .filter(deadline -> deadline.isAfter(complete.slots().get(0).start()))
                .isPresent()) {
            advice.add(Texts.get("advice.deadline"));
        }
        return advice;
    }

    static void deadline(Instant deadline, Instant now) {
        require(deadline.isAfter(now), Part.DEADLINE, "deadline.past");
    }

    /** Each address once. Being marked outweighs being merely invited. */
    static List<Invitee> merged(List<Invitee> people) {
        Map<String, Invitee> byEmail = new LinkedHashMap<>();
        for (Invitee person : people) {
            byEmail.merge(person.email(), person, (first, second) -> {
                require(
                        first.need() == second.need()
                                || first.need() == Invitee.Need.BY_RULE
                                || second.need() == Invitee.Need.BY_RULE,
                        Part.PEOPLE,
                        "people.both",
                        first.email());
                return first.need() == Invitee.Need.BY_RULE ? second : first;
            });
        }
        return new ArrayList<>(byEmail.values());
    }

    static void needs(Method method, List<Invitee> people) {
        if (people.stream().anyMatch(person -> person.need() == Invitee.Need.OPTIONAL)) {
            require(method.isTally(), Part.PEOPLE, "optional.mpros", method.protocol());
            require(method.rule() != Rule.MIN, Part.PEOPLE, "optional.min");
        }
    }

    /** Refuses a meeting that would cost too much, in the words of the protocol that would have to run it. */
    static void size(Method method, int slots, int people, Protocols protocols) {
        require(slots >= 1, Part.SLOTS, "slots.none");
        require(slots <= MAX_SLOTS, Part.SLOTS, "slots.many", MAX_SLOTS);
        require(people < Limits.MEMBERS, Part.PEOPLE, "people.many", Limits.MEMBERS - 1);
        if (method.isTally()) {
            require(method.parameters().isEmpty(), Part.METHOD, "method.keys");
        } else {
            require(
                    Method.MPROS.contains(method.protocol()),
                    Part.METHOD,
                    "method.unknown",
                    method.protocol(),
                    String.join(", ", Method.MPROS));
            require(
                    method.rule() == Method.mpros(method.protocol(), Map.of()).rule(),
                    Part.METHOD,
                    "method.rule",
                    method.protocol());
            require(!method.quorum().isPresent(), Part.METHOD, "quorum.mpros");
            require(MPROS_PARAMETERS.containsAll(method.parameters().keySet()), Part.METHOD, "method.parameters");
        }
        try {
            if (method.isTally()) {
                Tally.checkLimits(
                        TallyTurns.ruleOf(method), TallyTurns.levelsOf(method), slots, people, method.quorum());
            } else {
                new Setup(Math.max(2, people), slots, method.parameters()).check(protocols.named(method.protocol()));
            }
        } catch (BadInputException e) {
            throw new InvalidMeetingException(Part.METHOD, String.valueOf(e.getMessage()));
        }
    }
}
