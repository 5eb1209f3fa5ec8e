package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.parley.api.Protocols;
import org.parley.client.account.internal.Offline;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Letter;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.InvalidMeetingException.Part;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.client.text.internal.Texts;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Email;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.Link;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.pki.Certificate;
import org.parley.wire.internal.pki.Person;
import org.parley.wire.internal.rpc.KeyserverRequest;
import org.parley.wire.internal.rpc.Token;

/** What only a meeting's organiser can do. Each action is checked against the very log that it follows. */
final class Organiser {
    private final Attendant attendant;
    private final Book book;
    private final Session session;
    private final Protocols protocols;

    Organiser(Attendant attendant, Protocols protocols) {
        this.attendant = attendant;
        this.book = attendant.book;
        this.session = book.session;
        this.protocols = protocols;
        Minutes minutes = book.minutes();
        book.requireLive(minutes);
        Texts.require(
                minutes.log.owner().id().equals(book.me()), "organiser.only", Session.contact(minutes.log.owner()));
    }

    Invitation invitation() {
        if (!book.minutes()
                .link
                .filter(link -> tokenOf(link).expiry().isAfter(session.clock().instant()))
                .isPresent()) {
            endorse(Bytes.random(32), session.keyserver().call(new KeyserverRequest.IssueToken()));
        }
        Minutes minutes = book.minutes();
        Fields link = minutes.link.get();
        Token token = tokenOf(link);
        String text = session.linkWith(token.secret(), new Link.Ticket(book.channel.id(), link.bytes("seed")))
                .text();
        List<String> paragraphs = new ArrayList<>(List.of(
                Texts.get(
                        "share.intro",
                        session.person().name(),
                        minutes.details.title().replace('\n', ' ')),
                token.appUrl().map(url -> Texts.get("share.app", url)).orElseGet(() -> Texts.get("share.ask")),
                Texts.get("share.paste"),
                text));
        if (!minutes.terms.open()) {
            paragraphs.add(Texts.get("share.address"));
        }
        return new Invitation(text, String.join("\n\n", paragraphs));
    }

    void endorse(Bytes seed, Token token) {
        Minutes minutes = book.minutes();
        // The organiser is always on the list, since an empty one would admit anyone.
        List<Email> guests = minutes.terms.open()
                ? List.of()
                : Stream.concat(
                                Stream.of(session.person().email()),
                                minutes.seats().stream()
                                        .filter(seat -> !seat.dropped)
                                        .map(seat -> seat.email))
                        .distinct()
                        .collect(toList());
        book.channel
                .members()
                .invite(
                        Letter.action(Action.LINK.fields().put("seed", seed).put("token", token.toFields())),
                        seed,
                        guests);
    }

    void revokeLink() {
        Optional<Fields> link = book.minutes().link;
        // The token goes first: once the entry stands, nothing would remind a second try of it.
        link.ifPresent(this::withdrawToken);
        link.ifPresent(standing -> book.channel.members().withdrawInvitation(Action.REVOKE_LINK.letter()));
    }

    void edit(Details details, List<Slot> given) {
        List<Slot> slots = List.copyOf(new TreeSet<>(given));
        book.act(
                Letter.action(Action.EDIT
                        .fields()
                        .put("details", Formats.details(details))
                        .putAll("slots", slots, Formats::slot)),
                minutes -> {
                    Checks.require(details.zone().equals(minutes.details.zone()), Part.SLOTS, "edit.zone");
                    if (!slots.equals(minutes.slots)) {
                        Texts.require(minutes.isBeforeClosing(), "state.closed");
                        Checks.size(
                                minutes.terms.method(),
                                slots.size(),
                                Math.max(
                                        expected(minutes),
                                        minutes.terms.minAnswers().getAsInt()),
                                protocols);
                    }
                });
    }

    void invite(List<Invitee> given) {
        Minutes before = book.minutes();
        List<Invitee> invitees = Checks.merged(given);
        for (Invitee invitee : invitees) {
            Email email = new Email(invitee.email());
            Checks.require(
                    !before.seatOf(email).filter(seat -> !seat.dropped).isPresent()
                            && !email.equals(session.person().email()),
                    Part.PEOPLE,
                    "people.again",
                    email);
        }
        Checks.needs(before.terms.method(), invitees);
        List<Certificate> registered = invitees.stream()
                .map(invitee -> session.lookUp(new Email(invitee.email())))
                .filter(Optional::isPresent)
                .map(Optional::get)
                .collect(toList());
        book.channel
                .members()
                .admit(
                        Letter.action(Action.INVITE.fields().putAll("invitees", invitees, Formats::invitee)),
                        registered,
                        book.checking(minutes -> {
                            Texts.require(minutes.isBeforeClosing(), "state.closed");
                            Checks.require(minutes.holders.isEmpty(), Part.PEOPLE, "quorum.fixed");
                            Checks.size(
                                    minutes.terms.method(),
                                    minutes.slots.size(),
                                    expected(minutes) + invitees.size(),
                                    protocols);
                        }));
        renewGuests();
    }

    void extend(Optional<Instant> deadline) {
        deadline.ifPresent(time -> Checks.deadline(time, session.clock().instant()));
        book.act(
                Letter.action(Action.EXTEND.fields().putIfPresent("deadline", deadline, Instant::toEpochMilli)),
                minutes -> Texts.require(minutes.isBeforeClosing(), "state.closed"));
    }

    void remind() {
        book.act(
                Action.REMIND.letter(),
                minutes ->
                        Texts.require(!attendant.standing(minutes).waitingFor().isEmpty(), "remind.nobody"));
    }

    void drop(Email email) {
        Minutes before = book.minutes();
        Texts.require(!email.equals(session.person().email()), "drop.self");
        Letter letter = Letter.action(Action.DROP.fields().put("email", email.address()));
        Consumer<Minutes> check = minutes -> {
            Seat seat = minutes.seatOf(email)
                    .filter(held -> !held.dropped)
                    .orElseThrow(() -> Texts.refusal("drop.unknown", email));
            Texts.require(!minutes.isBoundIn(seat) || minutes.epoch.isRerunHeldUpBy(seat), "drop.bound", email);
            Texts.require(
                    minutes.holders.isEmpty()
                            || minutes.keyHolders().size()
                                    > minutes.method().quorum().getAsInt(),
                    "drop.quorum",
                    email);
        };
        List<UserId> accounts = accountsOf(before, email);
        // Someone who joined after closing, or under a departed member's address, is in the channel without a seat.
        boolean seatless = !accounts.isEmpty()
                && !before.seatOf(email).filter(seat -> !seat.dropped).isPresent();
        Consumer<Minutes> unchanged =
                minutes -> Texts.require(accountsOf(minutes, email).equals(accounts), "drop.moved", email);
        Consumer<Minutes> checks = seatless ? unchanged : check.andThen(unchanged);
        checks.accept(before);
        if (accounts.isEmpty()) {
            book.act(letter, checks);
            renewGuests();
        } else {
            before.link.ifPresent(this::withdrawToken);
            book.channel.members().remove(letter, accounts, book.checking(checks));
        }
    }

    private static List<UserId> accountsOf(Minutes minutes, Email email) {
        return minutes.log.members().stream()
                .filter(member -> member.email().equals(email))
                .map(Person::id)
                .collect(toList());
    }

    void close() {
        book.act(Action.CLOSE.letter(), minutes -> Texts.require(minutes.phase == Minutes.Phase.OPEN, "state.closed"));
    }

    void pick(Slot slot) {
        book.act(Letter.action(Action.PICK.fields().put("slot", Formats.slot(slot))), minutes -> {
            Standing standing = attendant.standing(minutes);
            Texts.require(standing.state() == Meeting.State.TIED, "pick.untied");
            List<Integer> winners = standing.finding().get().winners();
            Texts.require(
                    winners.contains(minutes.slots.indexOf(slot) + 1),
                    "pick.loser",
                    winners.stream().map(String::valueOf).collect(joining(", ")));
        });
    }

    void rerun() {
        Minutes before = book.minutes();
        Meeting.State state = attendant.standing(before).state();
        boolean mostPeople = state == Meeting.State.NO_SLOT;
        Texts.require(
                before.epoch.conclusion != null && (mostPeople || state == Meeting.State.FAILED), "rerun.needless");
        Texts.require(!mostPeople || before.method().rule() != Rule.ATTENDANCE, "rerun.same");
        Texts.require(before.roster().stream().noneMatch(seat -> seat.dropped), "rerun.gone");
        if (mostPeople) {
            Checks.size(Epoch.mostPeople(before.method()), before.slots.size(), expected(before), protocols);
        }
        book.act(
                Letter.action(Action.RERUN.fields().put("mostPeople", mostPeople)),
                minutes -> Texts.require(minutes.epoch.number == before.epoch.number, "rerun.needless"));
    }

    void cancel() {
        book.act(Action.CANCEL.letter(), minutes -> {});
        // A cancelled meeting's link should no longer register anyone, but the cancellation does not wait for that.
        Offline.tolerating(this::revokeLink);
    }

    /** The link stays the same, and admits those who are invited now. */
    private void renewGuests() {
        Minutes minutes = book.minutes();
        minutes.link
                .filter(link -> !minutes.terms.open())
                .ifPresent(link -> endorse(link.bytes("seed"), tokenOf(link)));
    }

    private void withdrawToken(Fields link) {
        session.keyserver()
                .call(new KeyserverRequest.WithdrawToken(tokenOf(link).secret()));
    }

    private static Token tokenOf(Fields link) {
        return Token.from(link.fields("token"));
    }

    private static int expected(Minutes minutes) {
        return (int) minutes.seats().stream().filter(seat -> !seat.dropped).count();
    }
}
