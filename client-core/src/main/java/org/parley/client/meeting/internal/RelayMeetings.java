package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.parley.api.BadInputException;
import org.parley.api.Protocols;
import org.parley.client.account.Subscription;
import org.parley.client.account.internal.Observers;
import org.parley.client.account.internal.Offline;
import org.parley.client.account.internal.Session;
import org.parley.client.calendar.Appointment;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Channels;
import org.parley.client.channel.internal.Parting;
import org.parley.client.channel.internal.Post;
import org.parley.client.channel.internal.Visit;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.InvalidMeetingException.Part;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;
import org.parley.client.run.internal.Engine;
import org.parley.client.text.internal.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.Email;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.Link;
import org.parley.wire.internal.pki.Certificate;
import org.parley.wire.internal.rpc.KeyserverRequest;
import org.parley.wire.internal.rpc.Token;

/** {@link Meetings} over the relay. */
public final class RelayMeetings implements Meetings {
    public static final String KIND = Formats.KIND;

    private static final Set<Meeting.State> UNDER_WAY = EnumSet.of(
            Meeting.State.OPEN,
            Meeting.State.TOO_FEW,
            Meeting.State.FINISHING,
            Meeting.State.NEEDS_CONSENT,
            Meeting.State.TIED);

    private final Session session;
    private final Channels channels;
    private final Engine engine;
    private final Protocols protocols;
    private final Observers<Meeting> observers = new Observers<>();
    private final Map<ChannelId, Attendant> attendants = new ConcurrentHashMap<>();
    private final Map<String, List<Object>> lastTold = new ConcurrentHashMap<>();

    public RelayMeetings(Session session, Channels channels, Engine engine, Protocols protocols) {
        this.session = session;
        this.channels = channels;
        this.engine = engine;
        this.protocols = protocols;
    }

    @Override
    public List<String> check(Proposal proposal) {
        return Checks.advice(complete(proposal), session.clock().instant());
    }

    @Override
    public Meeting create(Proposal given) {
        Proposal proposal = complete(given);
        List<Certificate> registered = new ArrayList<>();
        for (Invitee invitee : proposal.invitees()) {
            Email email = new Email(invitee.email());
            if (!email.equals(session.person().email())) {
                Optional<Certificate> found = session.lookUp(email);
                Checks.require(
                        found.isPresent() || !proposal.method().quorum().isPresent(),
                        Part.PEOPLE,
                        "quorum.unregistered",
                        email);
                found.ifPresent(registered::add);
            }
        }
        Token token = session.keyserver().call(new KeyserverRequest.IssueToken());
        Attendant attendant = attendant(channels.open(Formats.opening(proposal), Bytes.EMPTY, registered));
        // The meeting exists now. Should its link be lost on the way, asking for the invitation makes one.
        Offline.tolerating(() -> new Organiser(attendant, protocols).endorse(Bytes.random(32), token));
        return tell(attendant);
    }

    @Override
    public Invitation invitation(String id) {
        Channel channel = channels.find(KIND, id);
        Offline.tolerating(channel::refresh);
        return new Organiser(attendant(channel), protocols).invitation();
    }

    @Override
    public Meeting join(String pasted) {
        Link link = Session.link(pasted);
        Link.Ticket ticket = link.ticket().orElseThrow(() -> Texts.refusal("join.server"));
        session.requireOwn(link);
        try {
            return tell(attendant(channels.find(KIND, channels.join(ticket).id().toString())));
        } catch (Refusal e) {
            throw e.code() == Refusal.Code.FORBIDDEN ? new BadInputException(e.getMessage(), e) : e;
        }
    }

    @Override
    public Meeting get(String id) {
        return attendant(channels.find(KIND, id)).snapshot();
    }

    @Override
    public List<Meeting> list() {
        List<Meeting> meetings =
                readable().stream().map(Attendant::snapshot).collect(Collectors.toCollection(ArrayList::new));
        Collections.reverse(meetings);
        meetings.sort(Comparator.comparing((Meeting meeting) -> meeting.task() == Meeting.Task.NONE)
                .thenComparing(meeting -> !UNDER_WAY.contains(meeting.state())));
        return meetings;
    }

    @Override
    public Meeting answer(String id, Answer answer) {
        Attendant attendant = attendant(find(id));
        attendant.answers.give(answer);
        return tell(attendant);
    }

    @Override
    public void markSeen(Meeting meeting) {
        if (!slotsSeen(meeting.id()).equals(meeting.slots())) {
            session.vault()
                    .tryUpdate(
                            "seen/" + meeting.id(),
                            before -> new Fields().putAll("slots", meeting.slots(), Formats::slot));
        }
    }

    @Override
    public List<Slot> slotsSeen(String id) {
        Book book = attendant(find(id)).book;
        return session.vault()
                .record("seen/" + book.channel.id())
                .map(Formats::slots)
                .orElseGet(() -> book.minutes().slotsAtArrivalOf(book.me()));
    }

    @Override
    public Meeting decline(String id) {
        return takePart(id, attendant -> {
            attendant.book.act(Action.DECLINE.letter(), minutes -> {
                Seat seat = attendant.book.mySeat(minutes).orElseThrow(() -> Texts.refusal("answer.outsider"));
                Texts.require(
                        minutes.isBeforeClosing() || minutes.epoch.mayBeRefusedBy(seat),
                        seat.answer == null ? "state.closed" : "answer.stands");
            });
            attendant.answers.discardKept();
        });
    }

    @Override
    public Meeting agree(String id) {
        return takePart(
                id,
                attendant -> attendant.book.act(
                        Action.AGREE.letter(),
                        minutes -> Texts.require(
                                attendant
                                        .book
                                        .mySeat(minutes)
                                        .filter(minutes.epoch::mayBeRefusedBy)
                                        .isPresent(),
                                "agree.needless")));
    }

    @Override
    public Meeting remind(String id) {
        return organise(id, Organiser::remind);
    }

    @Override
    public Meeting drop(String id, String email) {
        return organise(id, organiser -> organiser.drop(Session.email(email)));
    }

    @Override
    public Meeting edit(String id, Details details, List<Slot> slots) {
        Meeting changed = organise(id, organiser -> organiser.edit(details, slots));
        markSeen(changed);
        return changed;
    }

    @Override
    public Meeting invite(String id, List<Invitee> invitees) {
        return organise(id, organiser -> organiser.invite(invitees));
    }

    @Override
    public Meeting extend(String id, Optional<Instant> deadline) {
        return organise(id, organiser -> organiser.extend(deadline));
    }

    @Override
    public Meeting close(String id) {
        return organise(id, Organiser::close);
    }

    @Override
    public Meeting pick(String id, Slot slot) {
        return organise(id, organiser -> organiser.pick(slot));
    }

    @Override
    public Meeting rerun(String id) {
        return organise(id, Organiser::rerun);
    }

    @Override
    public Meeting revokeLink(String id) {
        return organise(id, Organiser::revokeLink);
    }

    @Override
    public Meeting cancel(String id) {
        return organise(id, Organiser::cancel);
    }

    @Override
    public String export(String id) {
        Snapshot meeting = attendant(channels.find(KIND, id)).snapshot();
        Texts.require(meeting.state() != Meeting.State.TIED, "export.tied");
        Texts.require(meeting.state() == Meeting.State.DECIDED, "export.undecided");
        Details details = meeting.details();
        Slot slot = meeting.winners().get(0);
        // A calendar replaces an event by one with the same id and a higher sequence number, and the log only grows.
        return new Appointment(
                        meeting.id() + "@parley",
                        meeting.minutes().log.head(),
                        session.clock().instant(),
                        details.title(),
                        details.place(),
                        details.notes(),
                        slot.interval(),
                        slot.day())
                .toIcs();
    }

    @Override
    public Subscription watch(Consumer<Meeting> listener) {
        return observers.add(listener);
    }

    /** Takes all turns that can be taken in this meeting. */
    public void visit(Channel channel, Visit visit) {
        readable(channel).ifPresent(attendant -> {
            attendant.visit(visit, () -> tell(attendant));
            if (!visit.stopped().getAsBoolean()) {
                tell(attendant);
            }
        });
    }

    /** Does this user's part after a meeting's history has parted. {@code isChat} tells its chat's lines from the rest. */
    public void mend(Parting parting, Predicate<Post> isChat) {
        readable(parting.current()).ifPresent(attendant -> Recovery.mend(attendant, parting, isChat));
    }

    /** The title of the meeting in a channel, if it is a proper one. */
    public Optional<String> titleOf(Channel channel) {
        return readable(channel)
                .map(attendant -> attendant.book.minutes().details.title());
    }

    /** Before an account goes: settles its ties and cancels its unfinished meetings, since nobody else could. */
    public void cancelUnfinished() {
        list().stream()
                .filter(meeting -> meeting.organising() && UNDER_WAY.contains(meeting.state()))
                .forEach(meeting -> {
                    if (meeting.state() == Meeting.State.TIED) {
                        pick(meeting.id(), meeting.winners().get(0));
                    } else {
                        cancel(meeting.id());
                    }
                });
    }

    private Proposal complete(Proposal proposal) {
        return Checks.complete(
                proposal, session.person().email(), session.clock().instant(), protocols);
    }

    private Meeting organise(String id, Consumer<Organiser> action) {
        return takePart(id, attendant -> action.accept(new Organiser(attendant, protocols)));
    }

    private Meeting takePart(String id, Consumer<Attendant> action) {
        channels.refresh();
        Attendant attendant = attendant(channels.find(KIND, id));
        action.accept(attendant);
        return tell(attendant);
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

    private Snapshot tell(Attendant attendant) {
        // Under the lock, listeners hear of one meeting's snapshots in the order they were taken.
        synchronized (attendant.book) {
            Snapshot meeting = attendant.snapshot();
            if (!meeting.fingerprint().equals(lastTold.put(meeting.id(), meeting.fingerprint()))) {
                observers.publish(meeting);
            }
            return meeting;
        }
    }

    private Attendant attendant(Channel channel) {
        Attendant attendant = attendants.compute(
                channel.id(),
                (id, known) -> known != null && !known.book.channel.isSuperseded()
                        ? known
                        : new Attendant(channel, session, engine, protocols));
        try {
            attendant.book.minutes();
            return attendant;
        } catch (ChannelFault e) {
            throw new Refusal(Refusal.Code.MALFORMED, e.getMessage(), e);
        }
    }

    private List<Attendant> readable() {
        return channels.ofKind(KIND).stream()
                .map(this::readable)
                .filter(Optional::isPresent)
                .map(Optional::get)
                .collect(toList());
    }

    private Optional<Attendant> readable(Channel channel) {
        return channels.ifReadable(channel, this::attendant);
    }
}
