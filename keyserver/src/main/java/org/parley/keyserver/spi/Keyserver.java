package org.parley.keyserver.spi;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.Cryptosystems;
import org.parley.keyserver.internal.Accounts;
import org.parley.keyserver.internal.KeyDealer;
import org.parley.keyserver.internal.KeyPool;
import org.parley.keyserver.internal.KeyserverFolder;
import org.parley.keyserver.internal.KeyserverService;
import org.parley.keyserver.internal.KeyserverStore;
import org.parley.keyserver.internal.Links;
import org.parley.keyserver.internal.MailPlanner;
import org.parley.keyserver.internal.MailQueue;
import org.parley.keyserver.internal.MailSender;
import org.parley.keyserver.internal.Registry;
import org.parley.keyserver.internal.RevocationList;
import org.parley.keyserver.internal.Subscribers;
import org.parley.keyserver.internal.UnsubscribePage;
import org.parley.server.spi.FolderLock;
import org.parley.server.spi.Monitor;
import org.parley.server.spi.Server;
import org.parley.server.spi.ServerContext;
import org.parley.server.spi.StartedParts;
import org.parley.server.spi.WebListener;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.WebUrl;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.TlsKey;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running keyserver. */
public final class Keyserver implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Keyserver.class);

    private static final String NAME = Role.KEYSERVER.wireName();
    private static final Duration REVOCATION_CHECK = Duration.ofSeconds(5);
    private static final Duration MAIL_CHECK = Duration.ofMillis(250);
    private static final Duration MAIL_SWEEP = Duration.ofHours(6);

    private final StartedParts parts;
    private final KeyserverStore store;
    private final Links links;
    private final Server server;

    /**
     * How to run a keyserver.
     *
     * @param data its own folder; the folder {@code pool} in it must stay out of backups
     * @param publicHost the host that links name, if not the bound one
     * @param publicPort the port that links name, if not the bound one
     * @param poolSize how many prepared keys to keep of each size that is slow to prepare
     * @param appUrl where newcomers are told to get the app
     * @param meetingMail if present, people are mailed about their meetings
     */
    public record Settings(
            Path data,
            InetSocketAddress bind,
            Optional<String> publicHost,
            OptionalInt publicPort,
            int poolSize,
            boolean allowInsecureKeys,
            Optional<String> appUrl,
            Admission admission,
            ServerContext site,
            Optional<MeetingMail> meetingMail) {
        public Settings {
            if (poolSize < 0) {
                throw new Refusal(Refusal.Code.MALFORMED, "The pool's size must be 0 or more.");
            }
        }

        /** Without mail about meetings. */
        public Settings(
                Path data,
                InetSocketAddress bind,
                Optional<String> publicHost,
                OptionalInt publicPort,
                int poolSize,
                boolean allowInsecureKeys,
                Optional<String> appUrl,
                Admission admission,
                ServerContext site) {
            this(
                    data,
                    bind,
                    publicHost,
                    publicPort,
                    poolSize,
                    allowInsecureKeys,
                    appUrl,
                    admission,
                    site,
                    Optional.empty());
        }

        public Settings with(Optional<MeetingMail> mail) {
            return new Settings(
                    data, bind, publicHost, publicPort, poolSize, allowInsecureKeys, appUrl, admission, site, mail);
        }
    }

    private Keyserver(Settings settings, List<Cryptosystem> systems, StartedParts parts) {
        this.parts = parts;
        KeyserverFolder folder = new KeyserverFolder(settings.data());
        ServerContext site = settings.site();
        parts.add(FolderLock.acquire(folder.root()));
        Authority authority = folder.authority(site.clock());
        store = parts.add(new KeyserverStore(folder.database()));
        links = new Links(store, authority);
        KeyPool pool = parts.add(new KeyPool(folder.pool(), systems, settings.poolSize()));
        Subscribers subscribers = new Subscribers(store);
        MailQueue queue = new MailQueue(store);
        Optional<MailPlanner> planner =
                settings.meetingMail().map(mail -> new MailPlanner(store, queue, subscribers, mail.delay(), site));
        KeyserverService service = new KeyserverService(
                store,
                new RevocationList(store, authority, site.clock()),
                new Registry(store, subscribers, authority, settings.admission(), site),
                new Accounts(store, site, settings.appUrl()),
                parts.add(new KeyDealer(store, pool, systems, settings.allowInsecureKeys(), site)),
                subscribers,
                planner);
        server = parts.add(Server.start(
                new Server.Settings(settings.bind(), ownCredentials(authority, site.clock()), site), service));
        store.setOwnAddress(
                Address.parse(new Address(host(settings), settings.publicPort().orElse(port())).toString()));
        parts.repeat("keyserver-revocations", REVOCATION_CHECK, () -> {
            service.catchUp();
            server.showOutShunned();
        });
        parts.repeat(
                "keyserver-mail-sweep",
                MAIL_SWEEP,
                () -> queue.forgetOldMeetings(site.clock().instant()));
        settings.meetingMail().ifPresent(mail -> startSending(mail, queue, subscribers, site));
        site.monitor().gauge(Monitor.Reading.PREPARED_KEYS, NAME, pool::size);
        parts.add(site.monitor().readyWhile(NAME, store::probe));
        // A mail server that is down must not keep those who are registered from their keys.
        settings.admission()
                .mail()
                .flatMap(Smtp::trouble)
                .ifPresent(trouble -> LOG.atError()
                        .addKeyValue("cause", trouble)
                        .log("The mail server cannot be used, so nobody can register"));
        if (settings.admission().mail().isPresent() && settings.meetingMail().isEmpty()) {
            LOG.warn("Nobody is mailed about meetings until unsubscribe-url is set");
        }
        LOG.atInfo().addKeyValue("port", port()).log("The keyserver listens");
    }

    /** Starts a keyserver, or throws a {@link Refusal} that says what is in the way. */
    public static Keyserver start(Settings settings) {
        return start(settings, Cryptosystems.all());
    }

    public static Keyserver start(Settings settings, List<Cryptosystem> systems) {
        return StartedParts.assemble(parts -> new Keyserver(settings, systems, parts));
    }

    public int port() {
        return server.port();
    }

    /** Also takes the WebSockets that come to this listener. */
    public void serveOn(WebListener web) {
        web.route(server);
    }

    /** The link with which relays get their certificates. Whoever has it can pose as a relay. */
    public Link enrolmentLink() {
        return links.forRelays();
    }

    /** Records where the relays are, which every registration then tells, and returns the link for new users. */
    public Link announce(List<Address> relays) {
        store.setRelayAddresses(relays);
        return links.forUsers();
    }

    /** Records where the browser app is, or that there is none. Clients are told, and mails and links name it. */
    public void announceWeb(Optional<WebUrl> url) {
        store.setWebUrl(url);
    }

    @Override
    public void close() {
        parts.close();
    }

    private void startSending(MeetingMail mail, MailQueue queue, Subscribers subscribers, ServerContext site) {
        UnsubscribePage page =
                parts.add(UnsubscribePage.start(subscribers, mail.unsubscribeBind(), mail.unsubscribeUrl()));
        parts.repeat(
                "keyserver-mail",
                MAIL_CHECK,
                new MailSender(store, queue, subscribers, mail.smtp(), page::urlFor, site)::sendDue);
        site.monitor()
                .gauge(
                        Monitor.Reading.OVERDUE_MAILS,
                        NAME,
                        () -> queue.countDue(site.clock().instant()));
    }

    /** Clients pin the CA, so the keyserver's own TLS key need not outlive the process. */
    private static Supplier<Credentials> ownCredentials(Authority authority, Clock clock) {
        TlsKey keys = TlsKey.generate();
        Supplier<Credentials> fresh =
                () -> authority.credentials(Subject.service(Role.KEYSERVER), keys, clock.instant());
        AtomicReference<Credentials> current = new AtomicReference<>(fresh.get());
        return () ->
                current.updateAndGet(held -> held.certificate().dueForRenewal(clock.instant()) ? fresh.get() : held);
    }

    private static String host(Settings settings) {
        if (settings.publicHost().isPresent()) {
            return settings.publicHost().get().replaceAll("^\\[|]$", "");
        }
        InetAddress bound = settings.bind().getAddress();
        if (!bound.isAnyLocalAddress()) {
            return bound.getHostAddress();
        }
        throw new Refusal(
                Refusal.Code.MALFORMED,
                "A keyserver that listens on all addresses needs its public host name, to put into links.");
    }
}
