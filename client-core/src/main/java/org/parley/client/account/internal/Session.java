package org.parley.client.account.internal;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.parley.client.account.Account;
import org.parley.client.account.CodeNeededException;
import org.parley.client.account.Contact;
import org.parley.client.account.MailStatus;
import org.parley.client.account.Subscription;
import org.parley.client.account.spi.Transport;
import org.parley.client.account.spi.TypedValues;
import org.parley.client.text.spi.Texts;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.WebUrl;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.RelayId;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.rpc.AccountState;
import org.parley.wire.spi.rpc.AppLocations;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.Registration;
import org.parley.wire.spi.rpc.ServerConnection;
import org.parley.wire.spi.rpc.Token;

/** An identity in use: its keys, and its lines to the relay and the keyserver. */
public final class Session implements Account, AutoCloseable {
    private static final Duration ASK_AGAIN = Duration.ofSeconds(30);

    private final Vault vault;
    private final Transport transport;
    private final Clock clock;
    private final Observers<Push> pushes = new Observers<>();
    private final Map<Bytes, Person> certified = new ConcurrentHashMap<>();
    private final Map<Bytes, Person> remembered = new ConcurrentHashMap<>();
    private final ReconnectingClient relay;
    private final ReconnectingClient keyserver;
    private final RevokedRelays revokedRelays;
    private final AtomicLong askedForRelays = new AtomicLong(System.nanoTime() - ASK_AGAIN.toNanos());
    private final AtomicLong generation = new AtomicLong();
    private volatile Identity identity;

    public Session(Vault vault, Identity identity, Transport transport, Clock clock) {
        this.vault = vault;
        this.identity = identity;
        this.transport = transport;
        this.clock = clock;
        this.relay = new ReconnectingClient(
                transport, () -> this.identity.registration().relays(), this::dialRelay, this::askForRelays);
        this.keyserver = new ReconnectingClient(
                transport, () -> List.of(this.identity.keyserver()), address -> dial(address, Role.KEYSERVER));
        this.revokedRelays = new RevokedRelays(vault, clock, this::askForRevokedRelays);
    }

    @Override
    public Contact me() {
        return Contacts.of(person());
    }

    @Override
    public String server() {
        return identity.keyserver().toString();
    }

    @Override
    public String installation() {
        return authority().fingerprint().hex();
    }

    @Override
    public Instant certificateExpiry() {
        return certificate().expiry();
    }

    @Override
    public byte[] backup(String passphrase) {
        return identity.backup(passphrase);
    }

    @Override
    public Optional<String> webUrl() {
        return identity.registration().web().map(WebUrl::toString);
    }

    @Override
    public String personalLink() {
        return identity.personalLink();
    }

    @Override
    public synchronized void follow(String pasted) {
        Link link = TypedValues.link(pasted);
        requireOwn(link);
        // Anyone can write a link, so its addresses count only once a keyserver under our CA has answered there.
        identity = Registrar.renew(transport, identity.movedTo(link)).saveTo(vault);
    }

    @Override
    public void rename(String name) {
        Contact.checkName(name);
        adopt(keyserver.call(new KeyserverRequest.Rename(name)));
    }

    @Override
    public void requestCode() {
        MailStatus status = check();
        if (person().confirmed()) {
            return;
        }
        Texts.require(status == MailStatus.UNCONFIRMED, "mail.no-codes");
        try {
            adopt(Registrar.confirm(transport, identity, Optional.empty()));
        } catch (CodeNeededException e) {
            // That is how the keyserver says that the code is on its way.
        }
    }

    @Override
    public void confirm(String code) {
        adopt(Registrar.confirm(transport, identity, Optional.of(code)));
        Texts.require(person().confirmed(), "mail.no-codes");
    }

    @Override
    public MailStatus check() {
        AccountState state = keyserver.call(new KeyserverRequest.GetAccount());
        adopt(state.certificate());
        learnAppLocations();
        if (!person().confirmed()) {
            return state.confirms() ? MailStatus.UNCONFIRMED : MailStatus.NOT_OFFERED;
        } else if (!state.sends()) {
            return MailStatus.NOT_OFFERED;
        }
        return state.wanted() ? MailStatus.ON : MailStatus.OFF;
    }

    private synchronized void adopt(Certificate issued) {
        Identity certified = identity.with(issued);
        if (!certified.person().equals(person())) {
            identity = certified.saveIfPossible(vault);
        }
    }

    @Override
    public void wantMail(boolean wanted) {
        boolean sends = keyserver.call(new KeyserverRequest.WantMail(wanted));
        Texts.require(!wanted || sends, "mail.none");
        Texts.require(!wanted || person().confirmed(), "mail.unconfirmed");
    }

    /** Refuses a link of another installation. */
    public void requireOwn(Link link) {
        if (!identity.belongsTo(link)) {
            throw Texts.refusal("account.foreign", server());
        }
    }

    /** A link to this installation. */
    public Link linkWith(Bytes secret, Link.Ticket ticket) {
        Registration registration = identity.registration();
        return new Link(
                identity.keyserver(),
                registration.relays(),
                registration.authority().fingerprint(),
                secret,
                Optional.of(ticket));
    }

    public Person person() {
        return identity.person();
    }

    public Certificate certificate() {
        return identity.registration().certificate();
    }

    public IdentityKeys secrets() {
        return identity.secrets();
    }

    public Vault vault() {
        return vault;
    }

    /** The certificate of this installation's CA. */
    public Certificate authority() {
        return identity.registration().authority();
    }

    public Clock clock() {
        return clock;
    }

    public ReconnectingClient relay() {
        return relay;
    }

    public ReconnectingClient keyserver() {
        return keyserver;
    }

    /** Where the apps are now. While the keyserver is away, what it said last, and for that token. */
    public AppLocations appLocations(Token earlier) {
        try {
            return learnAppLocations();
        } catch (Refusal e) {
            return new AppLocations(earlier.appUrl(), identity.registration().web());
        }
    }

    private AppLocations learnAppLocations() {
        AppLocations now = keyserver.callOnce(new KeyserverRequest.GetAppUrl());
        synchronized (this) {
            if (!now.web().equals(identity.registration().web())) {
                identity = identity.withWeb(now.web()).saveIfPossible(vault);
            }
        }
        return now;
    }

    /** Tells of the relay's pushes, on the event loop. */
    public Subscription watchPushes(Consumer<Push> listener) {
        return pushes.add(listener);
    }

    /** Whatever the keyserver says now. A {@link Directory} also holds it against the pinned keys. */
    public Optional<Certificate> lookUpUnpinned(Email email) {
        Optional<Certificate> found = keyserver.call(new KeyserverRequest.LookUp(email));
        if (found.isPresent() && !certifiedPerson(found.get().encoded()).email().equals(email)) {
            throw new Refusal(
                    Refusal.Code.UNTRUSTED,
                    "Asked for " + email + ", the keyserver answered with someone else's certificate.");
        }
        return found;
    }

    /** The user that a certificate names, if this installation's CA issued it. */
    public Person certifiedPerson(Bytes certificate) {
        return certified.computeIfAbsent(
                certificate,
                der -> Certificate.parse(der)
                        .issuedBy(identity.registration().authority(), Role.USER)
                        .person());
    }

    /** Like {@link #certifiedPerson}, for a certificate that was checked before it went into the vault. */
    public Person rememberedPerson(Bytes certificate) {
        return remembered.computeIfAbsent(
                certificate, der -> Certificate.parse(der).person());
    }

    /** The relay has been restored. If the keyserver has too, showing it the certificate brings a lost account back. */
    public void noteRestore(long now) {
        if (generation.getAndSet(now) != now) {
            learnRelays();
        }
    }

    /** When no known relay answers, the operator may have moved or replaced them. */
    private void askForRelays() {
        long now = System.nanoTime();
        long last = askedForRelays.get();
        if (now - last >= ASK_AGAIN.toNanos() && askedForRelays.compareAndSet(last, now)) {
            learnRelays();
        }
    }

    private void learnRelays() {
        try {
            List<Address> relays = keyserver.callOnce(new KeyserverRequest.GetRelays());
            synchronized (this) {
                if (!relays.isEmpty() && !relays.equals(identity.registration().relays())) {
                    identity = identity.withRelays(relays).saveIfPossible(vault);
                }
            }
        } catch (Refusal e) {
            // The known addresses stay, and their failure is the one to report.
        }
    }

    /** Without a certificate and on a connection of its own, since the keyserver need not know who asks. */
    private List<RelayId> askForRevokedRelays() {
        Bytes authority = identity.registration().authority().fingerprint();
        try (ServerConnection asking =
                transport.connect(Transport.Endpoint.anonymous(identity.keyserver(), authority), push -> {})) {
            return asking.call(new KeyserverRequest.GetRevokedRelays());
        }
    }

    /** For a client that stays online: ends its connection when a relay is revoked, so that the next handshake judges this one again. */
    public void checkRelay() {
        if (revokedRelays.refresh()) {
            relay.disconnect();
        }
    }

    private ServerConnection dialRelay(Address address) {
        revokedRelays.refresh();
        return dial(address, Role.RELAY);
    }

    private ServerConnection dial(Address address, Role server) {
        Identity current = renewedIfDue();
        return transport.connect(
                new Transport.Endpoint(
                        address,
                        server,
                        current.registration().authority().fingerprint(),
                        current.credentials(),
                        revokedRelays::includes),
                pushes::publish);
    }

    private synchronized Identity renewedIfDue() {
        if (certificate().dueForRenewal(clock.instant())) {
            try {
                identity = Registrar.renew(transport, identity).saveIfPossible(vault);
            } catch (Refusal e) {
                // The old certificate serves until it lapses, so a keyserver that is down does not stop the relay's
                // use.
                if (clock.instant().isAfter(certificateExpiry())) {
                    throw e;
                }
            }
        }
        return identity;
    }

    @Override
    public void close() {
        relay.close();
        keyserver.close();
        transport.close();
    }
}
