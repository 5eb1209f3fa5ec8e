package org.parley.cli.internal.meeting;

import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.KeyOptions;
import org.parley.cli.internal.terminal.MeetingText;
import org.parley.cli.internal.terminal.PeopleOptions;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "create",
        description = "Propose a meeting, and print the invitation to send.",
        sortOptions = false,
        footer = {
            "",
            "Example:",
            "  parley meeting create --title Planning --zone Europe/Berlin --duration 60m \\",
            "      --slot 2027-03-21T16:00 --slot 2027-03-28T16:00 --invite ben@example.org"
        })
public final class MeetingCreateCommand extends Subcommand implements Runnable {
    private static final String MAJORITY = "majority";
    private static final String ALL = "all";

    @Option(names = "--title", required = true, paramLabel = "T", description = "What it is about.")
    String title = "";

    @Option(names = "--place", paramLabel = "TEXT", description = "Where it takes place.")
    String place = "";

    @Option(names = "--notes", paramLabel = "TEXT", description = "Anything else that people should know.")
    String notes = "";

    @Option(
            names = "--zone",
            paramLabel = "Z",
            description = "Its time zone, such as Europe/Berlin. Default: this machine's.")
    String zone = ZoneId.systemDefault().getId();

    @Option(names = "--duration", paramLabel = "D", description = "Such as 90m or 2h. Default: 60m.")
    String duration = "60m";

    @Mixin
    SlotOptions slots = new SlotOptions();

    @Mixin
    PeopleOptions people = new PeopleOptions();

    @Option(
            names = "--open",
            description = "Admit whoever has the link. It then closes only at its deadline or your word.")
    boolean open;

    @Option(names = "--not-attending", description = "Manage it without being counted or awaited.")
    boolean notAttending;

    @Option(
            names = "--deadline",
            paramLabel = "TIME",
            description = "Go ahead then with those who have answered. A date means its end.")
    @Nullable
    String deadline;

    @Option(
            names = "--min-answers",
            paramLabel = "N",
            description = "No result from fewer. Default: 3, or everyone if fewer are invited.")
    @Nullable
    Integer minAnswers;

    @Option(
            names = "--rule",
            paramLabel = "RULE",
            description =
                    "sum (best overall; default), availability (yes, if need be, or no), min (fairest) or attendance (most people).")
    @Nullable
    Rule rule;

    @Option(
            names = "--levels",
            paramLabel = "K",
            description = "How many ranks there are. Default: 5; for MPROS the number of slots.")
    @Nullable
    Integer levels;

    @Option(
            names = "--keyholders",
            paramLabel = "K|all",
            description =
                    "The first K to answer hold keys and come back to finish. Later ones may answer with --once. Default: 3.")
    @Nullable
    String keyholders;

    @Option(
            names = "--fallbacks",
            paramLabel = "N",
            description = "How often you may ask for the next best slot, from 0 to 3. Default: 1.")
    @Nullable
    Integer fallbacks;

    @Option(
            names = "--quorum",
            arity = "0..1",
            fallbackValue = MAJORITY,
            paramLabel = "Q",
            description =
                    "With a key that the server deals, let any Q members finish (default: a majority). Any Q could then read the answers.")
    @Nullable
    String quorum;

    @Option(names = "--protocol", paramLabel = "P", description = "tally (default), mr-sb, sr-sb, mr-rb or sr-rb.")
    String protocol = Method.TALLY;

    @Mixin
    KeyOptions keys = new KeyOptions();

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public void run() {
        change(client -> create(client.meetings(), proposal(client.account().me()), terminal(), json));
    }

    static void create(Meetings meetings, Proposal proposal, Terminal terminal, JsonOption json) {
        meetings.check(proposal).forEach(terminal::say);
        String id = meetings.create(proposal).id();
        terminal.say("Created meeting " + id + ".");
        MeetingText.share(id, meetings.invitation(id), terminal, json);
    }

    private Proposal proposal(Contact me) {
        Details details = new Details(title, place, notes, Times.zone(zone), Times.duration(duration));
        Proposal base = Proposal.of(details, slots.slots(details), people.invitees());
        long everyone = Stream.concat(
                        base.invitees().stream().map(Invitee::email),
                        Stream.of(me.email()).filter(email -> !notAttending))
                .distinct()
                .count();
        return new Proposal(
                details,
                base.slots(),
                base.invitees(),
                open,
                !notAttending,
                Optional.ofNullable(deadline).map(time -> Times.deadline(time, details.zone())),
                minAnswers == null ? OptionalInt.empty() : OptionalInt.of(minAnswers),
                method(base.slots().size(), (int) everyone));
    }

    private int keyholders(Method usual) {
        if (keyholders == null) {
            return usual.keyholders();
        } else if (quorum != null) {
            throw new BadInputException("With --quorum the server deals the key. Leave --keyholders out.");
        } else if (keyholders.equalsIgnoreCase(ALL)) {
            return Method.EVERYONE;
        } else if (!keyholders.matches("[0-9]{1,4}")) {
            throw new BadInputException("--keyholders takes a number of people from 2, or all.");
        }
        return Integer.parseInt(keyholders);
    }

    private Method method(int slotCount, int everyone) {
        Method usual = protocol.equals(Method.TALLY)
                ? Method.tally(Rule.SUM, Method.DEFAULT_LEVELS)
                : Method.mpros(protocol, Map.of());
        if (!usual.isTally() && levels != null && levels != slotCount) {
            throw new BadInputException("With " + protocol + " there are as many ranks as slots. Leave --levels out.");
        }
        if (rule == Rule.AVAILABILITY && levels != null) {
            throw new BadInputException("The rule availability has no ranks. Leave --levels out.");
        }
        Method method = new Method(
                        protocol,
                        rule == null ? usual.rule() : rule,
                        levels == null ? usual.levels() : levels,
                        OptionalInt.empty(),
                        keys.parameters())
                .withKeyholders(keyholders(usual))
                .withFallbacks(fallbacks == null ? usual.fallbacks() : fallbacks);
        if (quorum != null && !quorum.matches(MAJORITY + "|[0-9]{1,4}")) {
            throw new BadInputException("--quorum takes a number of members, or nothing for a majority.");
        }
        return quorum == null
                ? method
                : method.withQuorum(quorum.equals(MAJORITY) ? Method.majorityOf(everyone) : Integer.parseInt(quorum));
    }
}
