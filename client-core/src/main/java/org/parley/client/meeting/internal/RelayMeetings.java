package org.parley.client.meeting.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.parley.api.BadInputException;
import org.parley.api.Protocols;
import org.parley.client.account.Contact;
import org.parley.client.account.Subscription;
import org.parley.client.account.internal.Directory;
import org.parley.client.account.internal.Observers;
import org.parley.client.account.internal.Session;
import org.parley.client.account.spi.Offline;
import org.parley.client.account.spi.TypedValues;
import org.parley.client.calendar.Appointment;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Channels;
import org.parley.client.channel.internal.Visit;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.MeetingMessage;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.internal.state.Guests;
import org.parley.client.meeting.internal.state.MeetingChange;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingLink;
import org.parley.client.meeting.internal.state.MeetingSchedule;
import org.parley.client.meeting.internal.state.ProposalChecks;
import org.parley.client.run.internal.Engine;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Token;

/** {@link Meetings} over the relay. */
public final class RelayMeetings implements Meetings {
    public static final String KIND = MeetingFormats.KIND;

    private final Session session;
    private final Directory directory;
    private final Channels channels;
    private final Engine engine;
    private final Protocols protocols;
    private final Observers<Meeting> observers = new Observers<>();
    private final Map<ChannelId, MeetingDriver> drivers = new ConcurrentHashMap<>();
    private final Map<String, List<Object>> lastTold = new ConcurrentHashMap<>();

    public RelayMeetings(Session session, Directory directory, Channels channels, Engine engine, Protocols protocols) {
        this.session = session;
        this.directory = directory;
        this.channels = channels;
        this.engine = engine;
        this.protocols = protocols;
    }

    @Override
    public List<String> check(Proposal proposal) {
        return ProposalChecks.advice(complete(proposal), session.clock().instant());
    }

    @Override
    public Meeting create(Proposal given) {
        Proposal proposal = complete(given);
        List<Certificate> registered = new ArrayList<>();
        for (Invitee invitee : proposal.invitees()) {
            Email email = new Email(invitee.email());
            if (!email.equals(session.person().email())) {
                Optional<Certificate> found = lookUp(email);
                ProposalChecks.require(
                        found.isPresent() || !proposal.method().quorum().isPresent(),
                        InvalidMeetingException.Part.PEOPLE,
                        "quorum.unregistered",
                        email);
                found.ifPresent(registered::add);
            }
        }
        Token token = session.keyserver().call(new KeyserverRequest.IssueToken());
        MeetingDriver driver = driver(channels.open(MeetingFormats.opening(proposal), Bytes.EMPTY, registered));
        // The meeting exists now. Should its link be lost on the way, asking for the invitation makes one.
        Offline.tolerating(() -> driver.links.endorse(new MeetingLink(Bytes.random(32), token)));
        return tell(driver);
    }

    @Override
    public Invitation invitation(String id) {
        Channel channel = channels.find(KIND, id);
        Offline.tolerating(channel::refresh);
        return new MeetingActs(driver(channel), session, protocols).invitation();
    }

    @Override
    public Meeting join(String pasted) {
        Link link = TypedValues.link(pasted);
        Link.Ticket ticket = link.ticket().orElseThrow(() -> Texts.refusal("join.server"));
        Texts.require(!ticket.forRun(), "run.elsewhere");
        session.requireOwn(link);
        try {
            MeetingDriver driver =
                    driver(channels.find(KIND, channels.join(ticket).id().toString()));
            driver.catchUpOnAccounts();
            return tell(driver);
        } catch (Refusal e) {
            throw e.code() == Refusal.Code.FORBIDDEN ? new BadInputException(e.getMessage(), e) : e;
        }
    }

    @Override
    public Meeting get(String id) {
        return driver(channels.find(KIND, id)).snapshot();
    }

    @Override
    public List<Meeting> list() {
        List<MeetingSnapshot> meetings = snapshots();
        Collections.reverse(meetings);
        meetings.sort(Comparator.comparing((MeetingSnapshot meeting) -> meeting.task() == Meeting.Task.NONE)
                .thenComparing(meeting -> !meeting.allowed().status().isUnderWay()));
        return new ArrayList<>(meetings);
    }

    @Override
    public Meeting answer(String id, Answer answer) {
        MeetingDriver driver = driver(find(id));
        driver.answers.give(answer, Guests::guardsKept);
        return tell(driver);
    }

    @Override
    public Meeting answerAsGuest(String id, Answer answer, List<Contact> shown) {
        MeetingDriver driver = driver(find(id));
        driver.answers.give(answer, (state, seat) -> Guests.guardsShown(state, seat, shown, directory::shown));
        return tell(driver);
    }

    @Override
    public void markSeen(Meeting meeting) {
        seenSlots(meeting.id()).mark(meeting.slots());
    }

    @Override
    public List<Slot> slotsSeen(String id) {
        return seenSlots(id).latest();
    }

    @Override
    public Slot slotNumbered(String id, int number) {
        return seenSlots(id).numbered(number);
    }

    @Override
    public Meeting decline(String id) {
        return act(id, MeetingActs::decline);
    }

    @Override
    public Meeting agree(String id) {
        return act(id, acts -> acts.post(new MeetingEvent.Agreed()));
    }

    @Override
    public Meeting remind(String id) {
        return act(id, acts -> acts.post(new MeetingEvent.Reminded()));
    }

    @Override
    public Meeting drop(String id, String email) {
        return act(id, acts -> acts.drop(TypedValues.email(email)));
    }

    @Override
    public Meeting choose(String id, String code) {
        return act(id, acts -> acts.choose(code));
    }

    @Override
    public Meeting edit(String id, Details details, List<Slot> slots) {
        return change(id, details, slots, List.of());
    }

    @Override
    public Meeting invite(String id, List<Invitee> invitees) {
        return act(id, acts -> {
            MeetingSchedule schedule = driver(find(id)).log.state().schedule();
            acts.change(new MeetingChange(schedule.details(), schedule.shownSlots(), invitees), this::lookUp);
        });
    }

    @Override
    public Meeting change(String id, Details details, List<Slot> slots, List<Invitee> invitees) {
        return act(id, acts -> acts.change(new MeetingChange(details, slots, invitees), this::lookUp));
    }

    @Override
    public Meeting extend(String id, Optional<Instant> deadline) {
        return act(id, acts -> acts.extend(deadline));
    }

    @Override
    public Meeting close(String id) {
        return act(id, acts -> acts.post(new MeetingEvent.Closed()));
    }

    @Override
    public Meeting pick(String id, Slot slot) {
        return act(id, acts -> acts.pick(slot));
    }

    @Override
    public Meeting next(String id) {
        return act(id, MeetingActs::next);
    }

    @Override
    public Meeting rerun(String id) {
        return act(id, MeetingActs::rerun);
    }

    @Override
    public Meeting revokeLink(String id) {
        return act(id, MeetingActs::revokeLink);
    }

    @Override
    public Meeting cancel(String id) {
        return act(id, MeetingActs::cancel);
    }

    @Override
    public String export(String id) {
        Channel channel = channels.find(KIND, id);
        MeetingSnapshot meeting = driver(channel).snapshot();
        meeting.allowed().require(MeetingAction.EXPORT);
        Details details = meeting.details();
        Slot slot = meeting.cancelledTime().orElseGet(() -> meeting.winners().get(0));
        // A calendar replaces an event by one with the same id and a higher sequence number, and the log only grows.
        Appointment event = new Appointment(
                meeting.id() + "@parley",
                channel.log().head(),
                session.clock().instant(),
                details.title(),
                details.place(),
                details.notes(),
                slot.interval(),
                slot.day());
        return meeting.cancelledTime().isPresent() ? event.toCancellation() : event.toIcs();
    }

    @Override
    public MeetingMessage message(String id, MeetingMessage.Kind kind) {
        MeetingSnapshot meeting = driver(find(id)).snapshot();
        MeetingMessages messages =
                new MeetingMessages(meeting, session.person().email().address(), session.webUrl());
        return switch (kind) {
            case INVITATION -> messages.invitation(invitation(id));
            case REMINDER -> {
                meeting.allowed().require(MeetingAction.REMIND);
                boolean linked = meeting.allowed().permits(MeetingAction.REVOKE_LINK);
                yield messages.reminder(() -> linked ? Optional.of(invitation(id)) : Optional.empty());
            }
            case RESULT -> {
                if (meeting.state() == Meeting.State.CANCELLED) {
                    yield messages.cancellation();
                }
                meeting.allowed().require(MeetingAction.EXPORT);
                yield messages.decision();
            }
        };
    }

    @Override
    public Proposal copy(String id, int weeks) {
        return new MeetingCopy(driver(find(id)).log.state(), weeks)
                .proposedBy(session.person().email(), session.clock().instant());
    }

    @Override
    public Subscription watch(Consumer<Meeting> listener) {
        return observers.add(listener);
    }

    /** Takes all steps that can be taken in this meeting. */
    public void visit(Channel channel, Visit visit) {
        readable(channel).ifPresent(driver -> {
            driver.visit(visit, () -> tell(driver));
            if (!visit.stopped().getAsBoolean()) {
                tell(driver);
            }
        });
    }

    /** The title of the meeting in a channel, if it is a proper one. */
    public Optional<String> titleOf(Channel channel) {
        return readable(channel)
                .map(driver -> driver.log.state().schedule().details().title());
    }

    /** Before an account goes: settles the ties and cancels the unfinished meetings that it organises. */
    public void cancelUnfinished() {
        for (MeetingSnapshot meeting : snapshots()) {
            if (meeting.organising() && meeting.task() == Meeting.Task.PICK) {
                pick(meeting.id(), meeting.winners().get(0));
            } else if (meeting.organising()
                    && meeting.allowed().status().isUnderWay()
                    && meeting.allowed().permits(MeetingAction.CANCEL)) {
                cancel(meeting.id());
            }
        }
    }

    /** The keyserver may still name an account that a meeting has found not to be its address's owner. That one has to use the link. */
    private Optional<Certificate> lookUp(Email email) {
        return directory
                .lookUp(email)
                .filter(found -> channels.ofKind(KIND).stream()
                        .map(this::readable)
                        .noneMatch(driver -> driver.isPresent()
                                && driver.get()
                                        .log
                                        .state()
                                        .members()
                                        .isOrganiser(session.person().id())
                                && driver.get().log.state().hasRejected(found.person())));
    }

    private SeenSlots seenSlots(String id) {
        return new SeenSlots(driver(find(id)).log, session.vault());
    }

    private Proposal complete(Proposal proposal) {
        return ProposalChecks.complete(
                proposal, session.person().email(), session.clock().instant(), protocols);
    }

    private Meeting act(String id, Consumer<MeetingActs> action) {
        channels.refresh();
        MeetingDriver driver = driver(channels.find(KIND, id));
        driver.catchUpOnAccounts();
        action.accept(new MeetingActs(driver, session, protocols));
        // The action stands. Should the link's preview miss it, the next visit mends that.
        Offline.tolerating(driver.links::updatePreview);
        return tell(driver);
    }

    /** A meeting that this device knows is found without the relay. */
    private Channel find(String id) {
        try {
            return channels.find(KIND, id);
        } catch (BadInputException unknown) {
            channels.refresh();
            return channels.find(KIND, id);
        }
    }

    private MeetingSnapshot tell(MeetingDriver driver) {
        // Under the lock, listeners hear of one meeting's snapshots in the order they were taken.
        synchronized (driver.log) {
            Bytes history = driver.log.channel().log().history();
            MeetingSnapshot meeting = driver.snapshot();
            List<Object> news = List.of(history, meeting.state(), meeting.task(), meeting.onDevice());
            if (!news.equals(lastTold.put(meeting.id(), news))) {
                observers.publish(meeting);
            }
            return meeting;
        }
    }

    private MeetingDriver driver(Channel channel) {
        try {
            return drivers.compute(
                    channel.id(),
                    (id, known) -> known != null && !known.log.channel().isSuperseded()
                            ? known
                            : new MeetingDriver(channel, session, directory, engine, protocols));
        } catch (ChannelFault e) {
            throw new Refusal(Refusal.Code.MALFORMED, e.getMessage(), e);
        }
    }

    private List<MeetingSnapshot> snapshots() {
        return channels.ofKind(KIND).stream()
                .map(this::readable)
                .filter(Optional::isPresent)
                .map(driver -> driver.get().snapshot())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private Optional<MeetingDriver> readable(Channel channel) {
        return channels.ifReadable(channel, this::driver);
    }
}
