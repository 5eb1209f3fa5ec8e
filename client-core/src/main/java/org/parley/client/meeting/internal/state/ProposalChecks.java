package org.parley.client.meeting.internal.state;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.parley.api.BadInputException;
import org.parley.api.Protocols;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.InvalidMeetingException.Part;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Limits;

/** Whether a meeting can be held as proposed. */
public final class ProposalChecks {
    public static final int MAX_SLOTS = 500;

    private static final int DEFAULT_MIN_ANSWERS = 3;

    private ProposalChecks() {}

    public static void require(boolean holds, Part part, String key, Object... arguments) {
        if (!holds) {
            throw new InvalidMeetingException(part, Texts.get(key, arguments));
        }
    }

    /** The proposal with its defaults filled in: the organiser first among the invitees if attending, each person once. */
    public static Proposal complete(Proposal proposal, Email organiser, Instant now, Protocols protocols) {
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
        int least = proposal.minAnswers().orElse(defaultMinAnswers(proposal.open(), people.size()));
        require(least >= 2, Part.MIN_ANSWERS, "min.low");
        require(proposal.open() || least <= people.size(), Part.MIN_ANSWERS, "min.high", least, people.size());
        proposal.deadline().ifPresent(deadline -> deadline(deadline, now));

        Method method = proposal.method();
        if (method.quorum().isPresent()) {
            require(!proposal.open(), Part.METHOD, "quorum.open");
            int quorum = method.quorum().getAsInt();
            require(quorum >= 2 && quorum <= people.size(), Part.METHOD, "quorum.range", people.size());
        }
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

    public static List<String> advice(Proposal complete, Instant now) {
        List<String> advice = new ArrayList<>();
        if (complete.slots().get(0).end().isBefore(now)) {
            advice.add(Texts.get("advice.past"));
        } else if (complete.deadline()
                .filter(deadline -> deadline.isAfter(complete.slots().get(0).start()))
                .isPresent()) {
            advice.add(Texts.get("advice.deadline"));
        }
        return advice;
    }

    public static int defaultMinAnswers(boolean open, int people) {
        return open ? DEFAULT_MIN_ANSWERS : Math.min(DEFAULT_MIN_ANSWERS, people);
    }

    public static void deadline(Instant deadline, Instant now) {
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
            DecisionProtocol.of(method).checkOptionalPeople(method);
        }
    }

    /** Refuses a meeting that would cost too much, in the words of the protocol that would have to run it. */
    static void size(Method method, int slots, int people, Protocols protocols) {
        require(slots >= 1, Part.SLOTS, "slots.none");
        require(slots <= MAX_SLOTS, Part.SLOTS, "slots.many", MAX_SLOTS);
        require(people < Limits.MEMBERS, Part.PEOPLE, "people.many", Limits.MEMBERS - 1);
        try {
            DecisionProtocol.of(method).checkLimits(method, slots, people, protocols);
        } catch (BadInputException e) {
            throw new InvalidMeetingException(Part.METHOD, String.valueOf(e.getMessage()));
        }
    }
}
