package org.parley.cli.internal.terminal;

import java.util.ArrayList;
import java.util.List;
import org.parley.client.meeting.Invitee;
import picocli.CommandLine.Option;

/** The flags that invite people. */
public final class PeopleOptions {
    @Option(
            names = "--invite",
            paramLabel = "EMAIL",
            description = "Someone to ask, registered or not. Repeat it, or paste a list from a mail program.")
    List<String> invited = new ArrayList<>();

    @Option(names = "--optional", paramLabel = "EMAIL", description = "Someone whose \"can't come\" rules no slot out.")
    List<String> optional = new ArrayList<>();

    @Option(
            names = "--required",
            paramLabel = "EMAIL",
            description = "Someone who must be able to come, even under the rules availability and attendance.")
    List<String> required = new ArrayList<>();

    public List<Invitee> invitees() {
        List<Invitee> invitees = new ArrayList<>();
        addresses(invited).forEach(email -> invitees.add(new Invitee(email, Invitee.Need.BY_RULE)));
        addresses(optional).forEach(email -> invitees.add(new Invitee(email, Invitee.Need.OPTIONAL)));
        addresses(required).forEach(email -> invitees.add(new Invitee(email, Invitee.Need.REQUIRED)));
        return invitees;
    }

    /** Each argument can hold several people, as a mail program copies them. */
    public static List<String> addresses(List<String> arguments) {
        return arguments.stream()
                .flatMap(typed -> Invitee.parseAll(typed).stream())
                .map(Invitee::email)
                .toList();
    }
}
