package org.parley.cli.internal;

import java.util.ArrayList;
import java.util.List;
import org.parley.client.meeting.Invitee;
import picocli.CommandLine.Option;

/** The flags that invite people. */
final class PeopleOptions {
    @Option(
            names = "--invite",
            paramLabel = "EMAIL",
            split = ",",
            description = "Someone to ask, registered or not. Repeat it.")
    List<String> invited = new ArrayList<>();

    @Option(
            names = "--optional",
            paramLabel = "EMAIL",
            split = ",",
            description = "Someone whose \"can't come\" rules no slot out.")
    List<String> optional = new ArrayList<>();

    @Option(
            names = "--required",
            paramLabel = "EMAIL",
            split = ",",
            description = "Someone who must be able to come, even under the rule attendance.")
    List<String> required = new ArrayList<>();

    List<Invitee> invitees() {
        List<Invitee> invitees = new ArrayList<>();
        invited.forEach(email -> invitees.add(new Invitee(email, Invitee.Need.BY_RULE)));
        optional.forEach(email -> invitees.add(new Invitee(email, Invitee.Need.OPTIONAL)));
        required.forEach(email -> invitees.add(new Invitee(email, Invitee.Need.REQUIRED)));
        return invitees;
    }
}
