package org.parley.app.spi;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.MeetingPreview;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.SeatClaim;
import org.parley.client.meeting.Slot;

/** Where a meeting stands for the user {@code me}, in their language, and what they can do next. */
public record MeetingPresenter(Meeting meeting, Contact me) {
    private static final int SLOTS_NAMED = 8;

    /** How a state should look. More may be added. */
    public enum Tone {
        PLAIN,
        WARNING,
        SUCCESS
    }

    /** Whether slots, people and the deadline can still be changed. */
    public static boolean isBeforeClosing(Meeting meeting) {
        return meeting.state() == Meeting.State.OPEN || meeting.state() == Meeting.State.TOO_FEW;
    }

    /** Whether to offer the invitation, which is of no use once answers are closed. */
    public static boolean offersInvitation(Meeting meeting) {
        return isBeforeClosing(meeting) && meeting.actions().contains(MeetingAction.SHARE);
    }

    /** How the organiser is shown an account that claims a seat. */
    public static String label(SeatClaim claim) {
        return claim.code() + " · " + claim.contact();
    }

    /** How someone is shown in a list to choose from. */
    public static String label(Participant person) {
        return person.name().map(name -> name + " · ").orElse("") + person.email();
    }

    /** Whom the organiser most likely wants to go on without: one whose app broke the rules, or the first who is awaited. */
    public static Optional<Participant> likelyToDrop(Meeting meeting) {
        return Stream.of(meeting.barred(), meeting.dueNow(), meeting.waitingFor())
                .flatMap(List::stream)
                .filter(meeting.droppable()::contains)
                .findFirst();
    }

    /** One line for a list: what it needs from the user, or else its time, whom it waits for, or its state. */
    public static String summary(Meeting meeting) {
        if (AppModel.needsMe(meeting)) {
            return Words.of("task", meeting.task());
        }
        if (meeting.state() == Meeting.State.DECIDED) {
            return Dates.start(meeting.winners().get(0));
        }
        boolean waits = meeting.task() == Meeting.Task.NONE
                && meeting.state() != Meeting.State.TOO_FEW
                && !meeting.dueNow().isEmpty();
        return waits ? tr("summary.waiting", namesOf(meeting.dueNow())) : Words.of("state", meeting.state());
    }

    /** Who organises it, how long it lasts, where, and until when it takes answers. */
    public String facts() {
        return facts(
                meeting.organising()
                        ? tr("meeting.mine")
                        : tr("meeting.by", meeting.organiser().name()),
                meeting.details(),
                meeting.slots(),
                meeting.deadline().filter(time -> isBeforeClosing(meeting)));
    }

    /** The same for a meeting that the user has yet to join. */
    public static String facts(MeetingPreview meeting) {
        return facts(
                tr("meeting.by", meeting.organiser().name()), meeting.details(), meeting.slots(), meeting.deadline());
    }

    private static String facts(String organiser, Details details, List<Slot> slots, Optional<Instant> deadline) {
        List<String> facts = new ArrayList<>(List.of(organiser));
        if (slots.stream().anyMatch(slot -> !slot.day().isPresent())) {
            facts.add(Dates.duration(details.duration()));
        }
        if (!details.place().isEmpty()) {
            facts.add(details.place());
        }
        deadline.ifPresent(time -> facts.add(tr("meeting.deadline", Dates.moment(time))));
        return String.join(" · ", facts);
    }

    /** Who has broken the rules, a reminder, what has become of an answer that was given offline, and news of people's accounts. */
    public List<String> notices() {
        List<String> notices = new ArrayList<>(meeting.warnings());
        meeting.reminded()
                .ifPresent(time ->
                        notices.add(tr("meeting.reminded", meeting.organiser().name(), Dates.moment(time))));
        meeting.notice().ifPresent(notices::add);
        if (meeting.unsent()) {
            notices.add(tr("meeting.unsent"));
        }
        meeting.claims().stream()
                .filter(SeatClaim::mine)
                .forEach(claim ->
                        notices.add(tr("claim.mine", meeting.organiser().name(), claim.code())));
        if (meeting.task() == Meeting.Task.CHOOSE) {
            notices.add(tr(
                    "claim.organiser",
                    Words.few(meeting.claims().stream()
                            .map(claim -> claim.contact().email())
                            .distinct()
                            .collect(toList()))));
        }
        meeting.withNewAccount().forEach(person -> notices.add(tr("meeting.new-account", person.label())));
        return notices;
    }

    public Tone tone() {
        return switch (meeting.state()) {
            case DECIDED -> Tone.SUCCESS;
            case TOO_FEW, NO_SLOT, FAILED -> Tone.WARNING;
            default -> meeting.task() == Meeting.Task.AGREE ? Tone.WARNING : Tone.PLAIN;
        };
    }

    public String headline() {
        return meeting.state() == Meeting.State.OPEN && meeting.myAnswer().isPresent()
                ? tr("open.answered")
                : Words.of("state", meeting.state());
    }

    /** What the state means. */
    public String text() {
        String awaited = meeting.waitingSentence().orElse("");
        boolean due = meeting.task() == Meeting.Task.CONNECT;
        String problem = meeting.problem().orElse("");
        String score = meeting.scoreMeaning().orElse("");
        return switch (meeting.state()) {
            case OPEN ->
                ((due ? tr("open.connect") : meeting.myPart().orElse("")) + "\n"
                                + sentences(awaited, meeting.openToAnyone() ? tr("open.anyone") : ""))
                        .trim();
            case TOO_FEW -> said("too_few", MeetingAction.CANCEL);
            case FINISHING ->
                sentences(
                        tr("finishing.text"),
                        awaited,
                        due ? tr("finishing.mine") : meeting.myPart().orElse(""));
            case NEEDS_CONSENT ->
                meeting.task() == Meeting.Task.AGREE
                        ? tr("consent.text") + "\n\n" + meeting.reveals()
                        : sentences(tr("consent.waiting"), awaited);
            case TIED -> said("tied", MeetingAction.PICK) + "\n" + score;
            case DECIDED ->
                sentences(
                        isNextBest()
                                ? tr("decided.next")
                                : Words.of("decided", meeting.method().rule()),
                        score);
            case NO_SLOT -> meeting.rerunPossible() ? said("no_slot", MeetingAction.RERUN) : tr("no_slot.final");
            case FAILED -> meeting.rerunPossible() ? problem + "\n\n" + said("failed", MeetingAction.RERUN) : problem;
            case CANCELLED ->
                meeting.cancelledTime()
                        .map(slot -> tr("cancelled.was", Dates.slot(slot, ZoneId.systemDefault())))
                        .orElseGet(() -> tr("cancelled.text"));
            case DROPPED -> tr("dropped.text");
        };
    }

    /** While it is open, the user's own times; once it is decided, who was not counted. It may be empty. */
    public String aside() {
        if (meeting.state() == Meeting.State.DECIDED && !meeting.notCounted().isEmpty()) {
            return tr("decided.absent", namesOf(meeting.notCounted()));
        } else if (meeting.state() != Meeting.State.OPEN) {
            return "";
        }
        if (!meeting.myAnswer().isPresent()) {
            return tr("open.proposed", startsOf(meeting.slots()));
        }
        Answer answer = meeting.myAnswer().get();
        List<Slot> ticked = answer.tiers().stream().flatMap(List::stream).collect(toList());
        String reluctant =
                answer.ifNeedBe().isEmpty() ? "" : SlotMark.IF_NEED_BE.label() + ": " + startsOf(answer.ifNeedBe());
        if (ticked.isEmpty() && reluctant.isEmpty()) {
            return tr("open.none");
        }
        return tr("open.mine", (startsOf(ticked) + "\n" + reluctant).trim());
    }

    /** Whom sending an answer calls back: the others after a change, or the user if they cannot be a guest. It may be empty. */
    public String beforeAnswering() {
        boolean holdsKey = meeting.method().isTally()
                && !meeting.method().quorum().isPresent()
                && !meeting.keyChoice().isPresent()
                && !meeting.myAnswer().isPresent();
        return meeting.changeWarning().orElseGet(() -> holdsKey ? tr("role.first") : "");
    }

    /** What the user has said of that slot, or nothing if they were not asked or have not answered. */
    public String ownAnswer(Slot slot) {
        return meeting.myAnswer()
                .filter(answer -> answer.seen().contains(slot))
                .map(answer -> tr("own.answer", markOf(answer, slot)))
                .orElse("");
    }

    /** Whether the user has answered, and is no guest whose answer is in. */
    public boolean needsMyAppAgain() {
        boolean guest = !meeting.keyholders().isEmpty()
                && meeting.keyholders().stream()
                        .noneMatch(person -> person.email().equals(me.email()));
        return meeting.myAnswer().isPresent() && (!guest || meeting.task() == Meeting.Task.CONNECT);
    }

    /** The slots that a decided meeting can be moved to. */
    public List<Slot> alternatives() {
        return meeting.tied().stream()
                .filter(slot -> !meeting.winners().contains(slot))
                .collect(toList());
    }

    /** How one of the {@link #alternatives} is shown in a list to choose from. */
    public String labelOfAlternative(Slot slot) {
        return Dates.slot(slot, ZoneId.systemDefault()) + (ownAnswer(slot).isEmpty() ? "" : " · " + ownAnswer(slot));
    }

    /** What to say before a step that is confirmed first: what it does, and whom it calls back. */
    public String question(MeetingStep step) {
        List<String> others = meeting.keyholders().stream()
                .filter(person -> !person.email().equals(me.email()))
                .map(Contact::name)
                .collect(toList());
        String calledBack = switch (step) {
            case CLOSE -> others.isEmpty() ? "" : tr("close.back", Words.few(others));
            case NEXT -> meeting.nextWarning().orElse("");
            default -> "";
        };
        return (tr(step.key() + ".text") + "\n\n" + calledBack).trim();
    }

    /** The ways on from this state. A tie's picks and a result's export belong to its slots, and are not among them. */
    public List<MeetingStep> steps() {
        List<MeetingStep> steps = new ArrayList<>(List.of(MeetingStep.CHOOSE));
        if (meeting.task() == Meeting.Task.DROP) {
            steps.add(MeetingStep.DROP);
        }
        steps.addAll(
                switch (meeting.state()) {
                    case TOO_FEW ->
                        List.of(
                                meeting.actions().contains(MeetingAction.EXTEND)
                                        ? MeetingStep.EXTEND
                                        : MeetingStep.INVITE,
                                MeetingStep.CANCEL);
                    case NEEDS_CONSENT ->
                        meeting.task() == Meeting.Task.AGREE
                                ? List.of(MeetingStep.AGREE, MeetingStep.REFUSE)
                                : List.<MeetingStep>of();
                    case NO_SLOT ->
                        meeting.mayRerun() || !meeting.rerunPossible()
                                ? List.of(MeetingStep.RERUN_FOR_MOST, MeetingStep.PROPOSE)
                                : List.<MeetingStep>of();
                    case FAILED ->
                        meeting.mayRerun() || !meeting.rerunPossible()
                                ? List.of(MeetingStep.RERUN, MeetingStep.PROPOSE)
                                : List.<MeetingStep>of();
                    case CANCELLED -> List.of(MeetingStep.PROPOSE);
                    case TIED -> List.of(MeetingStep.NEXT);
                    case DECIDED -> List.of(MeetingStep.MOVE, MeetingStep.NEXT);
                    case OPEN, FINISHING, DROPPED -> List.<MeetingStep>of();
                });
        if (meeting.organising()
                && (meeting.state() == Meeting.State.DECIDED || meeting.state() == Meeting.State.CANCELLED)) {
            steps.add(1, MeetingStep.TELL);
        }
        if (!meeting.myAnswer().isPresent() && isBeforeClosing(meeting)) {
            steps.add(MeetingStep.ANSWER_AFTER_ALL);
        } else if (meeting.state() == Meeting.State.OPEN) {
            steps.add(MeetingStep.CHANGE_ANSWER);
        }
        return MeetingStep.possibleIn(meeting, steps);
    }

    /** Whether this is the one of the {@link #steps} to suggest. A result suggests its export or its picks. */
    public boolean suggests(MeetingStep step) {
        return meeting.winners().isEmpty()
                && step != MeetingStep.CHANGE_ANSWER
                && step != MeetingStep.ANSWER_AFTER_ALL
                && steps().indexOf(step) == 0;
    }

    /** The slot in the meeting's zone, or nothing if the user's clocks show the same. */
    public String inItsZone(Slot slot) {
        ZoneId zone = meeting.details().zone();
        return Dates.differsIn(slot, zone) ? tr("in.zone", Dates.zone(zone), Dates.slot(slot, zone)) : "";
    }

    /** The ranks that a winner got, or nothing if the protocol keeps them secret. */
    public String ranks(Slot slot) {
        Map<String, Integer> given = meeting.winnersRanks().getOrDefault(slot, Map.of());
        String each = meeting.participants().stream()
                .filter(person -> given.containsKey(person.email()))
                .map(person -> person.label() + ": " + given.get(person.email()))
                .collect(joining(", "));
        return each.isEmpty() ? "" : tr("decided.ranks", each);
    }

    public ParticipantsPresenter people() {
        return new ParticipantsPresenter(meeting, me);
    }

    private static String namesOf(List<Participant> people) {
        return Words.few(people.stream().map(Participant::label).collect(toList()));
    }

    private static String startsOf(List<Slot> slots) {
        return slots.stream().limit(SLOTS_NAMED).map(Dates::start).collect(joining(" · "))
                + (slots.size() > SLOTS_NAMED ? " …" : "");
    }

    private static String sentences(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining(" "));
    }

    private String markOf(Answer answer, Slot slot) {
        int tier = IntStream.range(0, answer.tiers().size())
                .filter(index -> answer.tiers().get(index).contains(slot))
                .findFirst()
                .orElse(-1);
        return tier >= 0 && meeting.isRanked() && answer.tiers().size() > 1
                ? tr("rank.place", tier + 1)
                : SlotMark.in(answer, slot).label();
    }

    private boolean isNextBest() {
        return meeting.fallbacksLeft() < meeting.method().fallbacks();
    }

    /** Whoever can take the action is told so, and the others that it is up to the organiser. */
    private String said(String key, MeetingAction action) {
        return tr(
                key + (meeting.actions().contains(action) ? ".organiser" : ".guest"),
                meeting.organiser().name(),
                meeting.minAnswers());
    }
}
