package org.parley.app.spi;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import java.util.List;
import org.parley.api.Input;
import org.parley.api.Progress;
import org.parley.client.account.Contact;
import org.parley.client.run.RunParty;
import org.parley.client.run.RunStatus;

/** What a screen says about a run. */
public record RunPresenter(RunStatus run) {
    public RunPurpose purpose() {
        return RunPurpose.of(run.protocol(), run.setup());
    }

    public String title() {
        return run.title().isEmpty() ? purposeName() : run.title();
    }

    public String origin() {
        return tr("run.origin", purposeName(), run.parties().get(0).name());
    }

    private String purposeName() {
        return purpose() == RunPurpose.OTHER ? run.protocol() : Words.of("purpose", purpose());
    }

    /** One line on where the run stands. */
    public String summary() {
        if (run.awaitsMyAnswer()) {
            return tr("run.state.invited");
        } else if (!run.state().hasEnded() && run.wantedSize().isPresent()) {
            return tr(run.isMine() ? "run.state.room" : "run.state.room.asked");
        } else if (run.state() == RunStatus.State.WAITING) {
            return tr(
                    "run.state.waiting",
                    Words.few(run.waitingFor().stream().map(Contact::name).collect(toList())));
        }
        return Words.of("run.state", run.state());
    }

    /** What the user should know or do now, or nothing. */
    public String advice() {
        if (run.problem().isPresent()) {
            return run.problem().get();
        } else if (run.state().hasEnded()) {
            return "";
        } else if (run.wantedSize().isPresent()) {
            return tr(
                    run.isMine() ? "run.room.text" : "run.room.wait",
                    run.wantedSize().getAsInt());
        } else if (run.isMine()
                && run.people().stream().anyMatch(party -> party.attendance() == RunParty.Attendance.NEEDS_LINK)) {
            return tr("run.invite.text");
        } else if (run.state() == RunStatus.State.INVITED) {
            return RunPurpose.needsCommandLine(run.protocol()) ? tr("run.terminal", run.id()) : "";
        }
        return tr(run.state() == RunStatus.State.WAITING ? "run.waiting.text" : "run.working.text");
    }

    /** How long this device still has to compute, once that is known. */
    public String timeLeft() {
        return run.progress()
                .flatMap(Progress::timeLeft)
                .map(left -> left.toMillis() / 1000)
                .map(seconds -> seconds < 90
                        ? tr("run.left.seconds", Math.max(5, (seconds + 4) / 5 * 5))
                        : tr("run.left.minutes", (seconds + 30) / 60))
                .orElse("");
    }

    public RunDisclosure disclosure() {
        return run.state() == RunStatus.State.NEEDS_PROTOCOL
                ? new RunDisclosure(List.of(), run.reveals())
                : RunDisclosure.of(run.protocol(), run.setup(), run.reveals());
    }

    /** The parameters as lines, where no sentence says what they mean. */
    public List<String> parameters() {
        return purpose() != RunPurpose.OTHER || RunPurpose.needsCommandLine(run.protocol())
                ? List.of()
                : run.setup().parameters().entrySet().stream()
                        .map(each -> each.getKey() + ": " + each.getValue())
                        .collect(toList());
    }

    public String status(RunParty party) {
        if (party.wantedSize().isPresent()) {
            return tr("attendance.room", party.wantedSize().getAsInt());
        }
        return party.attendance() == RunParty.Attendance.JOINED
                        && run.waitingFor().contains(party.contact())
                ? tr("attendance.turn")
                : Words.of("attendance", party.attendance());
    }

    public boolean mayJoin() {
        return run.state() == RunStatus.State.INVITED && !RunPurpose.needsCommandLine(run.protocol());
    }

    /** Whether the user has yet to join, so that their way out is to decline. */
    public boolean mayDecline() {
        return !run.state().hasEnded()
                && run.people().stream()
                        .anyMatch(party -> party.isMe() && party.attendance() == RunParty.Attendance.INVITED);
    }

    public boolean mayRestart() {
        return run.isMine() && run.state() != RunStatus.State.DONE && run.state() != RunStatus.State.NEEDS_PROTOCOL;
    }

    /** Whether an invitation could still bring someone in. */
    public boolean mayInvite() {
        return run.isMine()
                && !run.state().hasEnded()
                && run.people().stream().anyMatch(party -> party.attendance() != RunParty.Attendance.JOINED);
    }

    /** Whether the input is a list that a larger run would take. */
    public boolean needsRoomFor(Input input) {
        return input.lines().size() > run.setup().size();
    }
}
