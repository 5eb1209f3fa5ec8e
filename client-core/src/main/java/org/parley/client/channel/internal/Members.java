package org.parley.client.channel.internal;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.parley.client.account.internal.Session;
import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.LinkEndorsement;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.pki.Succession;

/** The entries that change who is in a channel, each with the keys that the change calls for. */
public final class Members {
    private final Channel channel;
    private final Session session;
    private final Keyring keyring;
    private final Sealer sealer;
    private final Sender sender;

    Members(Channel channel, Session session, Keyring keyring, Sealer sealer, Sender sender) {
        this.sealer = sealer;
        this.channel = channel;
        this.session = session;
        this.keyring = keyring;
        this.sender = sender;
    }

    void open(Bytes nonce, OutgoingEntry outgoing, List<Certificate> others) {
        SecretKey key = SecretKey.random();
        List<Certificate> everyone =
                Stream.concat(Stream.of(session.certificate()), others.stream()).collect(toList());
        Change change = new Change.Open(nonce, ids(others));
        sender.send(
                sealer.seal(outgoing, key, grants(key, persons(everyone)), everyone, Optional.of(change)),
                Optional.empty());
    }

    /** The note keeps the link's seed, so that the user's other devices find their way in from the log alone. */
    void join(Bytes seed) {
        Change change = new Change.Join(LinkEndorsement.pass(
                new SigningKey(seed), channel.id(), session.person().id()));
        OutgoingEntry outgoing = new OutgoingEntry(OutgoingEntry.randomKey(), new Fields().encode(), seed);
        sender.send(
                sealer.seal(
                        outgoing,
                        Keyring.linkKey(seed),
                        List.of(),
                        List.of(session.certificate()),
                        Optional.of(change)),
                Optional.empty());
    }

    /** The owner adds people, who can then read the whole log. */
    public void admit(OutgoingEntry outgoing, List<Certificate> newcomers, Predicate<Log> condition) {
        Change change = new Change.Admit(ids(newcomers));
        change(
                condition,
                log -> sealer.seal(
                        outgoing,
                        sealer.key(log),
                        grants(sealer.key(log), persons(newcomers)),
                        newcomers,
                        Optional.of(change)));
    }

    /** The owner removes people. That withdraws the link, and what follows is under a key that they never get. */
    public boolean remove(OutgoingEntry outgoing, List<UserId> users, Predicate<Log> condition) {
        return change(condition, log -> rotate(outgoing, log, users, new Change.Remove(users)));
    }

    /**
     * The owner endorses a link.
     *
     * @param guests the only addresses that it admits; anyone if empty
     * @param preview what its holders may read before they join
     */
    public void invite(OutgoingEntry outgoing, Bytes seed, List<Email> guests, Fields preview) {
        endorse(outgoing, seed, endorsement(seed, hashed(guests), preview), log -> true);
    }

    /** The owner gives the link in force another preview, unless that link is changed or withdrawn first. */
    public void replacePreview(OutgoingEntry outgoing, Bytes seed, LinkEndorsement inForce, Fields preview) {
        endorse(
                outgoing,
                seed,
                endorsement(seed, inForce.guests(), preview),
                log -> log.membership().invitation().equals(Optional.of(inForce)));
    }

    private LinkEndorsement endorsement(Bytes seed, List<Bytes> guests, Fields preview) {
        return new LinkEndorsement(
                new SigningKey(seed).publicKey(),
                guests,
                Optional.of(LinkPreview.seal(channel, session, seed, preview)));
    }

    /** Whether a link is in force for just these addresses. */
    public boolean admitsOnly(List<Email> guests) {
        return channel.log()
                .membership()
                .invitation()
                .map(LinkEndorsement::guests)
                .equals(Optional.of(hashed(guests)));
    }

    /** The successor of the owner's account becomes the owner. */
    public void takeOver(OutgoingEntry outgoing, Succession succession) {
        change(
                log -> log.owner().id().equals(succession.ended()),
                log -> sealer.seal(outgoing, log, Optional.of(new Change.TakeOver(succession))));
    }

    /** The note keeps the link's seed, so that the entry can be made again if a restore loses it. */
    public void endorse(OutgoingEntry given, Bytes seed, LinkEndorsement link, Predicate<Log> condition) {
        OutgoingEntry outgoing = new OutgoingEntry(given.key(), given.payload(), seed);
        SecretKey linkKey = Keyring.linkKey(seed);
        Change change = new Change.Invite(Optional.of(link));
        change(condition, log -> {
            SecretKey key = sealer.key(log);
            return sealer.seal(
                    outgoing,
                    key,
                    List.of(keyring.grant(key, linkKey), keyring.grant(linkKey, key)),
                    List.of(),
                    Optional.of(change));
        });
    }

    /** The owner withdraws the link. Those who have joined stay, under a key that the link does not lead to. */
    public void withdrawInvitation(OutgoingEntry outgoing) {
        change(log -> true, log -> rotate(outgoing, log, List.of(), new Change.Invite(Optional.empty())));
    }

    public void leave(OutgoingEntry outgoing) {
        change(
                log -> log.hasMember(session.person().id()),
                log -> sealer.seal(outgoing, log, Optional.of(new Change.Leave())));
    }

    private Sealer.Sealed rotate(OutgoingEntry outgoing, Log log, List<UserId> without, Change change) {
        SecretKey key = SecretKey.random();
        List<Envelope.Grant> grants = grants(
                key,
                log.members().stream()
                        .filter(member -> !without.contains(member.id()))
                        .collect(toList()));
        grants.add(keyring.grant(sealer.key(log), key));
        return sealer.seal(outgoing, key, grants, List.of(), Optional.of(change));
    }

    /** Grants are made for the members and the key of one moment, so they are made again if either changes first. */
    private boolean change(Predicate<Log> condition, Function<Log, Sealer.Sealed> entry) {
        for (Log base = channel.log(); condition.test(base); base = channel.log()) {
            Log sealedFor = base;
            Predicate<Log> unchanged = log ->
                    log.membership().equals(sealedFor.membership()) && log.key().equals(sealedFor.key());
            if (sender.send(entry.apply(base), Optional.of(unchanged.and(condition)))
                    .isPresent()) {
                return true;
            }
        }
        return false;
    }

    private List<Envelope.Grant> grants(SecretKey key, List<Person> people) {
        return people.stream()
                .map(person -> keyring.grant(key, person))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private List<Bytes> hashed(List<Email> guests) {
        return guests.stream()
                .map(email -> LinkEndorsement.guest(channel.id(), email))
                .collect(toList());
    }

    private static List<Person> persons(List<Certificate> certificates) {
        return certificates.stream().map(Certificate::person).collect(toList());
    }

    private static List<UserId> ids(List<Certificate> certificates) {
        return persons(certificates).stream().map(Person::id).collect(toList());
    }
}
