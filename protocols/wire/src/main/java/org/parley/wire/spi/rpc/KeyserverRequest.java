package org.parley.wire.spi.rpc;

import static java.util.stream.Collectors.toList;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.RelayId;
import org.parley.wire.spi.pki.Revocations;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Succession;

/** What can be asked of the keyserver. All but {@link Register} and those about revocations need a user's certificate. */
public sealed interface KeyserverRequest<R> extends Request<R> {
    Set<String> OPERATIONS = Set.of(
            "register",
            "revocations",
            "count-revocations",
            "return-revocations",
            "revoked-relays",
            "relays",
            "app-url",
            "look-up",
            "get-share",
            "issue-token",
            "limit-token",
            "withdraw-token",
            "succession",
            "plan-mail",
            "want-mail",
            "account",
            "rename",
            "delete-account");

    static KeyserverRequest<?> parse(String operation, Fields in) {
        return switch (operation) {
            case "register" ->
                new Register(
                        in.bytes("request"),
                        in.bytes("secret"),
                        in.optional("code", Fields::text),
                        in.flag("renewal"),
                        languageIn(in),
                        in.flag("replacing"));
            case "revocations" -> new GetRevocations(in.number("after"));
            case "count-revocations" -> new CountRevocations();
            case "return-revocations" -> new ReturnRevocations(Revocations.from(in));
            case "revoked-relays" -> new GetRevokedRelays();
            case "relays" -> new GetRelays();
            case "app-url" -> new GetAppUrl();
            case "look-up" -> new LookUp(new Email(in.text("email")));
            case "get-share" ->
                new GetShare(
                        new ChannelId(in.bytes("channel")),
                        in.text("run"),
                        in.text("cryptosystem"),
                        in.integer("keyBits", 1, 65_536),
                        in.integer("threshold", 1, Limits.MEMBERS),
                        in.list("roster", Bytes.class, UserId::new),
                        in.integer("party", 1, Limits.MEMBERS));
            case "issue-token" -> new IssueToken();
            case "limit-token" -> new LimitToken(in.bytes("token"), in.list("guests", Bytes.class, guest -> guest));
            case "succession" -> new GetSuccession(Certificate.parse(in.bytes("certificate")));
            case "withdraw-token" -> new WithdrawToken(in.bytes("token"));
            case "plan-mail" ->
                new PlanMail(
                        in.bytes("topic"),
                        in.number("generation"),
                        in.number("asOf"),
                        in.flag("organising"),
                        in.list("notices", Fields.class, MailNotice::from),
                        languageIn(in));
            case "want-mail" -> new WantMail(in.flag("wanted"));
            case "account" -> new GetAccount();
            case "rename" -> new Rename(in.text("name"));
            case "delete-account" -> new DeleteAccount();
            default -> throw Request.unknownOperation(Role.KEYSERVER);
        };
    }

    /** Anything but a language's code counts as none, since mail has a language to fall back on. */
    private static Optional<String> languageIn(Fields in) {
        return in.optional("language", Fields::text).filter(code -> code.matches("[a-z]{2,3}"));
    }

    /**
     * Asks for a user's or a relay's certificate. An account that exists gets a fresh one without the secret, since the
     * request proves its key; that is how certificates are renewed, lapsed ones too.
     *
     * @param code what the keyserver has mailed, after it refused with {@code code-needed}
     * @param renewal says that nobody is there to type a code, so an unconfirmed address stays so
     * @param language the code of the language in which the user reads mail
     */
    record Register(
            Bytes request,
            Bytes secret,
            Optional<String> code,
            boolean renewal,
            Optional<String> language,
            boolean replacing)
            implements KeyserverRequest<Registration> {
        public Register(
                Bytes request, Bytes secret, Optional<String> code, boolean renewal, Optional<String> language) {
            this(request, secret, code, renewal, language, false);
        }

        public Register(Bytes request, Bytes secret) {
            this(request, secret, Optional.empty(), false);
        }

        public Register(Bytes request, Bytes secret, Optional<String> code, boolean renewal) {
            this(request, secret, code, renewal, Optional.empty());
        }

        @Override
        public String toString() {
            return "Register[redacted]";
        }

        @Override
        public String operation() {
            return "register";
        }

        @Override
        public Fields arguments() {
            return new Fields()
                    .put("request", request)
                    .put("secret", secret)
                    .putIfPresent("code", code, typed -> typed)
                    .put("renewal", renewal)
                    .putIfPresent("language", language, name -> name)
                    .putIfPresent("replacing", Optional.of(true).filter(flag -> replacing), flag -> flag);
        }

        @Override
        public Reply<Registration> reply() {
            return new Reply<>(Registration::toFields, Registration::from);
        }
    }

    /** The next page of the revocation list. It is empty once the caller has it all. */
    record GetRevocations(long after) implements KeyserverRequest<Revocations> {
        @Override
        public String operation() {
            return "revocations";
        }

        @Override
        public Fields arguments() {
            return new Fields().put("after", after);
        }

        @Override
        public Reply<Revocations> reply() {
            return new Reply<>(Revocations::toFields, Revocations::from);
        }
    }

    /** How long the revocation list is. A relay that holds more knows that the keyserver was restored from a backup. */
    record CountRevocations() implements KeyserverRequest<Long> {
        @Override
        public String operation() {
            return "count-revocations";
        }

        @Override
        public Fields arguments() {
            return new Fields();
        }

        @Override
        public Reply<Long> reply() {
            return new Reply<>(count -> new Fields().put("count", count), fields -> fields.number("count"));
        }
    }

    /** Hands back a page that the CA has signed. The answer is the length of the list afterwards. */
    record ReturnRevocations(Revocations page) implements KeyserverRequest<Long> {
        @Override
        public String operation() {
            return "return-revocations";
        }

        @Override
        public Fields arguments() {
            return page.toFields();
        }

        @Override
        public Reply<Long> reply() {
            return new CountRevocations().reply();
        }
    }

    /** The relays on the revocation list, which is all of it that a client needs. */
    record GetRevokedRelays() implements KeyserverRequest<List<RelayId>> {
        @Override
        public String operation() {
            return "revoked-relays";
        }

        @Override
        public Fields arguments() {
            return new Fields();
        }

        @Override
        public Reply<List<RelayId>> reply() {
            return new Reply<>(
                    relays -> new Fields().putAll("relays", relays, RelayId::bytes),
                    fields -> fields.list("relays", Bytes.class, RelayId::new));
        }
    }

    /** Where the installation's relays are now. */
    record GetRelays() implements KeyserverRequest<List<Address>> {
        @Override
        public String operation() {
            return "relays";
        }

        @Override
        public Fields arguments() {
            return new Fields();
        }

        @Override
        public Reply<List<Address>> reply() {
            return new Reply<>(
                    relays -> new Fields().putAll("relays", relays, Address::toString),
                    fields -> fields.list("relays", String.class, Address::parse));
        }
    }

    /** Where the operator now tells newcomers to get the app, if anywhere. */
    record GetAppUrl() implements KeyserverRequest<AppLocations> {
        @Override
        public String operation() {
            return "app-url";
        }

        @Override
        public Fields arguments() {
            return new Fields();
        }

        @Override
        public Reply<AppLocations> reply() {
            return new Reply<>(AppLocations::toFields, AppLocations::from);
        }
    }

    /** The certificate of the account with exactly this address, if there is one. */
    record LookUp(Email email) implements KeyserverRequest<Optional<Certificate>> {
        @Override
        public String operation() {
            return "look-up";
        }

        @Override
        public Fields arguments() {
            return new Fields().put("email", email.address());
        }

        @Override
        public Reply<Optional<Certificate>> reply() {
            return new Reply<>(
                    found -> new Fields().putIfPresent("certificate", found, Certificate::encoded),
                    fields -> fields.optional("certificate", Fields::bytes).map(Certificate::parse));
        }
    }

    /**
     * The share of {@code party}, who must be the caller, sealed to them in {@link #dealId}. The first request for a
     * deal makes its key. Before the share stands a random tag that is the same for all of that key's shares, so parties
     * notice if a keyserver that has lost a deal makes it anew.
     *
     * @param run tells apart the runs of one channel
     */
    record GetShare(
            ChannelId channel,
            String run,
            String cryptosystem,
            int keyBits,
            int threshold,
            List<UserId> roster,
            int party)
            implements KeyserverRequest<Bytes> {
        public static final int TAG_BYTES = 16;

        public GetShare {
            EntryHeader.checkKey(run);
            EntryHeader.checkKey(cryptosystem);
            roster = List.copyOf(roster);
            if (roster.size() < 2 || roster.size() > Limits.MEMBERS || new HashSet<>(roster).size() != roster.size()) {
                throw Refusal.malformed("a roster has 2 to " + Limits.MEMBERS + " distinct users");
            }
            if (threshold < 1 || threshold > roster.size() || party < 1 || party > roster.size()) {
                throw Refusal.malformed("threshold and party must be from 1 to the roster's size");
            }
        }

        /** Names the deal by all of its terms, so that whoever changes one gets an unrelated key. */
        public Bytes dealId() {
            return Bytes.hash(
                    "deal",
                    channel.bytes(),
                    Bytes.utf8(run),
                    Bytes.utf8(cryptosystem),
                    Bytes.utf8(keyBits + "/" + threshold),
                    Bytes.concat(roster.stream().map(UserId::bytes).collect(toList())));
        }

        @Override
        public String operation() {
            return "get-share";
        }

        @Override
        public Fields arguments() {
            return new Fields()
                    .put("channel", channel.bytes())
                    .put("run", run)
                    .put("cryptosystem", cryptosystem)
                    .put("keyBits", keyBits)
                    .put("threshold", threshold)
                    .putAll("roster", roster, UserId::bytes)
                    .put("party", party);
        }

        @Override
        public Reply<Bytes> reply() {
            return Reply.bytes("share");
        }
    }

    /** An expiring secret for a meeting link, with which newcomers can register. */
    record IssueToken() implements KeyserverRequest<Token> {
        @Override
        public String operation() {
            return "issue-token";
        }

        @Override
        public Fields arguments() {
            return new Fields();
        }

        @Override
        public Reply<Token> reply() {
            return new Reply<>(Token::toFields, Token::from);
        }
    }

    /** From now on a token of the caller's registers only these addresses, each as {@link #guest}, or anyone if there are none. */
    record LimitToken(Bytes token, List<Bytes> guests) implements KeyserverRequest<Boolean> {
        public LimitToken {
            if (guests.size() > Limits.MEMBERS) {
                throw Refusal.malformed("a token has at most " + Limits.MEMBERS + " guests");
            }
            guests.forEach(guest -> guest.ofLength(Bytes.DIGEST_LENGTH, "a guest"));
        }

        public static LimitToken to(Bytes token, List<Email> guests) {
            return new LimitToken(
                    token, guests.stream().map(email -> guest(token, email)).collect(toList()));
        }

        public static Bytes guest(Bytes token, Email email) {
            return Bytes.hash("token-guest", token, Bytes.utf8(email.address()));
        }

        @Override
        public String operation() {
            return "limit-token";
        }

        @Override
        public Fields arguments() {
            return new Fields().put("token", token).putAll("guests", guests, guest -> guest);
        }

        /** Whether the keyserver knows the token as the caller's. */
        @Override
        public Reply<Boolean> reply() {
            return new Reply<>(known -> new Fields().put("unknown", !known), fields -> !fields.flag("unknown"));
        }
    }

    /** If the account with this certificate has ended, the authority's word on that. */
    record GetSuccession(Certificate account) implements KeyserverRequest<Optional<Succession>> {
        @Override
        public String operation() {
            return "succession";
        }

        @Override
        public Fields arguments() {
            return new Fields().put("certificate", account.encoded());
        }

        @Override
        public Reply<Optional<Succession>> reply() {
            return new Reply<>(
                    found -> new Fields().putIfPresent("succession", found, Succession::toFields),
                    fields -> fields.optional("succession", Fields::fields).map(Succession::from));
        }
    }

    /** Ends a token that the caller was issued. An unknown one is ignored. */
    record WithdrawToken(Bytes token) implements KeyserverRequest<Boolean> {
        @Override
        public String operation() {
            return "withdraw-token";
        }

        @Override
        public Fields arguments() {
            return new Fields().put("token", token);
        }

        @Override
        public Reply<Boolean> reply() {
            return Reply.DONE;
        }
    }

    /**
     * All the mail that a meeting calls for after {@code asOf} entries. It replaces a plan from earlier in the log, so mail that
     * it no longer lists is not sent. News that it lists for the caller is not sent either.
     *
     * @param topic stands for the meeting
     * @param generation the relay's, since a restore can shorten the log
     * @param organising whether mail may name the caller as the organiser
     * @param language the caller's
     */
    record PlanMail(
            Bytes topic,
            long generation,
            long asOf,
            boolean organising,
            List<MailNotice> notices,
            Optional<String> language)
            implements KeyserverRequest<Boolean> {
        public PlanMail {
            topic = topic.ofLength(Bytes.DIGEST_LENGTH, "a topic");
            notices = List.copyOf(notices);
        }

        public static Bytes topicOf(ChannelId meeting) {
            return Bytes.hash("mail-topic", meeting.bytes());
        }

        @Override
        public String operation() {
            return "plan-mail";
        }

        @Override
        public Fields arguments() {
            return new Fields()
                    .put("topic", topic)
                    .put("generation", generation)
                    .put("asOf", asOf)
                    .put("organising", organising)
                    .putAll("notices", notices, MailNotice::toFields)
                    .putIfPresent("language", language, name -> name);
        }

        @Override
        public Reply<Boolean> reply() {
            return Reply.DONE;
        }
    }

    /** Turns the caller's mail about meetings on or off. The answer says whether this keyserver sends any. */
    record WantMail(boolean wanted) implements KeyserverRequest<Boolean> {
        @Override
        public String operation() {
            return "want-mail";
        }

        @Override
        public Fields arguments() {
            return new Fields().put("wanted", wanted);
        }

        @Override
        public Reply<Boolean> reply() {
            return new Reply<>(sends -> new Fields().put("sends", sends), fields -> fields.flag("sends"));
        }
    }

    /** What the keyserver holds about the caller. */
    record GetAccount() implements KeyserverRequest<AccountState> {
        @Override
        public String operation() {
            return "account";
        }

        @Override
        public Fields arguments() {
            return new Fields();
        }

        @Override
        public Reply<AccountState> reply() {
            return new Reply<>(AccountState::toFields, AccountState::from);
        }
    }

    /** Certifies the caller's keys and address under another name. */
    record Rename(String name) implements KeyserverRequest<Certificate> {
        public Rename {
            name = Person.cleanName(name);
        }

        @Override
        public String operation() {
            return "rename";
        }

        @Override
        public Fields arguments() {
            return new Fields().put("name", name);
        }

        @Override
        public Reply<Certificate> reply() {
            return new Reply<>(
                    issued -> new Fields().put("certificate", issued.encoded()),
                    fields -> Certificate.parse(fields.bytes("certificate")));
        }
    }

    /** Ends the caller's account and its tokens, and frees its address. */
    record DeleteAccount() implements KeyserverRequest<Boolean> {
        @Override
        public String operation() {
            return "delete-account";
        }

        @Override
        public Fields arguments() {
            return new Fields();
        }

        @Override
        public Reply<Boolean> reply() {
            return Reply.DONE;
        }
    }
}
