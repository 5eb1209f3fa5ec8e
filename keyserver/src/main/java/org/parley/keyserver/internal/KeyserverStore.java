package org.parley.keyserver.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.parley.keyserver.spi.KeyserverAdmin;
import org.parley.server.spi.Service;
import org.parley.server.spi.Sqlite;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.WebUrl;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.RelayId;
import org.parley.wire.spi.pki.TlsPublicKey;

/** The keyserver's database. Tokens reach it only hashed and shares only sealed, so its journal holds no more than it. */
public final class KeyserverStore implements AutoCloseable {
    public static final int SECRET_BYTES = 16;

    private static final Sqlite.Format SCHEMA = new Sqlite.Format(
            "keyserver store",
            1,
            List.of(
                    "CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
                    // Of an account that has ended, only the id and its number on the revocation list remain.
                    "CREATE TABLE accounts (id BLOB PRIMARY KEY, email TEXT UNIQUE, certificate BLOB, registered INTEGER, ended INTEGER UNIQUE)",
                    "CREATE TABLE holds (email TEXT PRIMARY KEY, token BLOB, expiry INTEGER NOT NULL)",
                    "CREATE TABLE codes (account BLOB PRIMARY KEY, hash BLOB NOT NULL, mailed INTEGER NOT NULL, guesses INTEGER NOT NULL)",
                    "CREATE INDEX codes_by_age ON codes (mailed)",
                    "CREATE TABLE tokens (hash BLOB PRIMARY KEY, issuer BLOB NOT NULL, expiry INTEGER NOT NULL)",
                    "CREATE INDEX tokens_by_issuer ON tokens (issuer)",
                    "CREATE TABLE relay_keys (hash BLOB PRIMARY KEY)",
                    "CREATE TABLE relay_addresses (position INTEGER PRIMARY KEY, address TEXT NOT NULL)",
                    "CREATE TABLE deals (id BLOB PRIMARY KEY)",
                    "CREATE TABLE shares (owner BLOB NOT NULL, deal BLOB NOT NULL, sealed BLOB NOT NULL, PRIMARY KEY (owner, deal))"));

    /** The expiry that marks a {@linkplain #holdInDoubt hold in doubt}. */
    private static final Instant IN_DOUBT = Instant.EPOCH;

    private final Sqlite database;

    /**
     * An account that exists or did. One that has ended has no certificate.
     *
     * @param listed whether it is the one that its address leads to; otherwise it only claims that address
     */
    public record Account(Optional<Certificate> certificate, boolean listed) {
        Account requireActive() {
            if (certificate.isEmpty()) {
                throw Service.revoked();
            }
            return this;
        }

        boolean isConfirmed() {
            return certificate.filter(held -> held.person().confirmed()).isPresent();
        }

        Optional<Bytes> sealingKey() {
            return certificate.map(held -> held.person().sealingKey());
        }
    }

    public enum Secret {
        /** Lets users register. */
        JOIN,
        /** Lets relays register. */
        ENROLMENT
    }

    public KeyserverStore(Path file) {
        this.database = Sqlite.open(file, SCHEMA);
        // A store of format 1 may lack these, and means the same with them empty.
        database.update(
                "CREATE TABLE IF NOT EXISTS token_guests (token BLOB NOT NULL, guest BLOB NOT NULL, PRIMARY KEY (token, guest))");
        database.update(
                "CREATE TRIGGER IF NOT EXISTS token_ends AFTER DELETE ON tokens BEGIN DELETE FROM token_guests WHERE token = old.hash; END");
        for (Secret secret : Secret.values()) {
            database.update(
                    "INSERT INTO settings VALUES (?, ?) ON CONFLICT DO NOTHING",
                    secret.name(),
                    Bytes.random(SECRET_BYTES));
        }
    }

    /** For the parts that keep tables of their own in it. */
    Sqlite database() {
        return database;
    }

    Bytes secret(Secret secret) {
        return setting(secret.name());
    }

    public void rotate(Secret secret) {
        set(secret.name(), Bytes.random(SECRET_BYTES));
    }

    /** Where links say that the keyserver is. */
    Address ownAddress() {
        return Address.parse(new String(setting("ADDRESS").toArray(), UTF_8));
    }

    public void setOwnAddress(Address address) {
        set("ADDRESS", Bytes.utf8(address.toString()));
    }

    public Optional<WebUrl> webUrl() {
        return database.first("SELECT value FROM settings WHERE name = 'WEB'", Sqlite::blob)
                .filter(stored -> stored.length() > 0)
                .map(stored -> WebUrl.parse(new String(stored.toArray(), UTF_8)));
    }

    public void setWebUrl(Optional<WebUrl> url) {
        set("WEB", Bytes.utf8(url.map(WebUrl::toString).orElse("")));
    }

    /** Refuses if the disk takes no write. */
    public void probe() {
        set("PROBE", Bytes.random(Long.BYTES));
    }

    public void copyTo(Path file) {
        database.copyTo(file);
    }

    public void transaction(Runnable work) {
        database.transaction(work);
    }

    public Optional<Account> account(UserId id) {
        return database.first(
                "SELECT certificate, email FROM accounts WHERE id = ?",
                row -> new Account(
                        Optional.ofNullable(row.getBytes(1)).map(Bytes::of).map(Certificate::parse),
                        row.getString(2) != null),
                id.bytes());
    }

    /** The owner of an account that stands, if they have confirmed their address. */
    Optional<Person> confirmedPerson(UserId id) {
        return account(id)
                .flatMap(Account::certificate)
                .map(Certificate::person)
                .filter(Person::confirmed);
    }

    Optional<Certificate> certificateOf(Email email) {
        return database.first("SELECT certificate FROM accounts WHERE email = ?", Sqlite::blob, email.address())
                .map(Certificate::parse);
    }

    /** Who has the address of an account that has ended, unless they only claimed it while that account stood. */
    Optional<Person> successorOf(Person ended) {
        return database.first(
                        "SELECT certificate, registered >= (SELECT ended FROM accounts WHERE id = ?) FROM accounts WHERE email = ?",
                        row -> Map.entry(Certificate.parse(Sqlite.blob(row)).person(), row.getBoolean(2)),
                        ended.id().bytes(),
                        ended.email().address())
                .filter(found -> found.getValue() || found.getKey().confirmed())
                .map(Map.Entry::getKey);
    }

    /** The account that an address leads to, and those that claim it. */
    public List<Person> accountsUnder(Email email) {
        return database
                .all(
                        "SELECT certificate FROM accounts WHERE email = ? OR (email IS NULL AND ended IS NULL)",
                        row -> Certificate.parse(Sqlite.blob(row)).person(),
                        email.address())
                .stream()
                .filter(person -> person.email().equals(email))
                .toList();
    }

    /** Creates an account, or replaces its certificate. Its address leads to it if that is free. */
    void saveAccount(Certificate certificate, Instant now) {
        Person person = certificate.person();
        database.update(
                "INSERT INTO accounts VALUES (?, ?, ?, ?, NULL) ON CONFLICT (id) DO UPDATE SET certificate = excluded.certificate, email = coalesce(email, excluded.email)",
                person.id().bytes(),
                certificateOf(person.email()).isPresent()
                        ? null
                        : person.email().address(),
                certificate.encoded(),
                now.toEpochMilli());
        database.update("DELETE FROM codes WHERE account = ?", person.id().bytes());
    }

    public List<KeyserverAdmin.Member> members() {
        return database
                .all(
                        "SELECT certificate, registered FROM accounts WHERE certificate IS NOT NULL ORDER BY registered",
                        row -> new KeyserverAdmin.Member(
                                Certificate.parse(Sqlite.blob(row)).person(), Instant.ofEpochMilli(row.getLong(2))))
                .stream()
                .sorted(Comparator.comparing(member -> member.person().email().address()))
                .toList();
    }

    /** The number follows the clock, so that a store from an older backup never gives out one that relays have seen. */
    public void endAccount(UserId id, Instant now) {
        transaction(() -> {
            long last = database.first("SELECT max(ended) FROM accounts", row -> row.getLong(1))
                    .orElseThrow();
            database.update(
                    "REPLACE INTO accounts (id, ended) VALUES (?, ?)",
                    id.bytes(),
                    Math.max(last + 1, now.toEpochMilli()));
            database.update("DELETE FROM tokens WHERE issuer = ?", id.bytes());
            database.update("DELETE FROM shares WHERE owner = ?", id.bytes());
        });
    }

    long countEnded() {
        return database.first("SELECT count(ended) FROM accounts", row -> row.getLong(1))
                .orElseThrow();
    }

    public boolean hasEnded(UserId id) {
        return account(id).filter(account -> account.certificate().isEmpty()).isPresent();
    }

    /** The accounts that have ended, by their numbers. */
    NavigableMap<Long, UserId> endedAfter(long number, int limit) {
        NavigableMap<Long, UserId> ended = new TreeMap<>();
        database.all(
                        "SELECT id, ended FROM accounts WHERE ended > ? ORDER BY ended LIMIT ?",
                        row -> Map.entry(row.getLong(2), new UserId(Sqlite.blob(row))),
                        number,
                        limit)
                .forEach(each -> ended.put(each.getKey(), each.getValue()));
        return ended;
    }

    /** Keeps an address from being registered, except with {@code token} before {@code expiry}. */
    public void hold(Email email, Optional<Bytes> token, Instant expiry) {
        database.update(
                "REPLACE INTO holds VALUES (?, ?, ?)",
                email.address(),
                token.map(KeyserverStore::hash).orElse(null),
                expiry.toEpochMilli());
    }

    /** For an address whose account ended after the backup, so that nobody knows whether it was blocked or freed. */
    void holdInDoubt(Email email) {
        hold(email, Optional.empty(), IN_DOUBT);
    }

    void releaseIfInDoubt(Email email) {
        database.update("DELETE FROM holds WHERE email = ? AND expiry = ?", email.address(), IN_DOUBT.toEpochMilli());
    }

    public boolean isHeld(Email email) {
        return database.first("SELECT 1 FROM holds WHERE email = ?", row -> true, email.address())
                .isPresent();
    }

    boolean isHeldFor(Email email, Bytes token, Instant now) {
        return database.first(
                        "SELECT 1 FROM holds WHERE email = ? AND token = ? AND expiry > ?",
                        row -> true,
                        email.address(),
                        hash(token),
                        now.toEpochMilli())
                .isPresent();
    }

    public List<Email> held() {
        return database.all("SELECT email FROM holds ORDER BY email", row -> new Email(row.getString(1)));
    }

    void release(Email email) {
        database.update("DELETE FROM holds WHERE email = ?", email.address());
    }

    /** Replaces an applicant's code, and forgets all that were mailed before {@code stale}. */
    void saveCode(UserId applicant, Bytes hash, Instant now, Instant stale) {
        transaction(() -> {
            database.update("DELETE FROM codes WHERE mailed < ?", stale.toEpochMilli());
            database.update("REPLACE INTO codes VALUES (?, ?, ?, 0)", applicant.bytes(), hash, now.toEpochMilli());
        });
    }

    boolean hasCode(UserId applicant, Instant since, int guesses) {
        return code(applicant, since, guesses).isPresent();
    }

    /** The hash of a code mailed after {@code since} that has a guess left. The guess is counted before anyone can compare. */
    Optional<Bytes> spendGuess(UserId applicant, Instant since, int guesses) {
        AtomicReference<Optional<Bytes>> found = new AtomicReference<>(Optional.empty());
        transaction(() -> {
            found.set(code(applicant, since, guesses));
            database.update("UPDATE codes SET guesses = guesses + 1 WHERE account = ?", applicant.bytes());
        });
        return requireNonNull(found.get());
    }

    void addToken(Bytes token, UserId issuer, Instant expiry) {
        database.update("INSERT INTO tokens VALUES (?, ?, ?)", hash(token), issuer.bytes(), expiry.toEpochMilli());
    }

    Optional<Instant> expiryOf(Bytes token) {
        return database.first(
                "SELECT expiry FROM tokens WHERE hash = ?", row -> Instant.ofEpochMilli(row.getLong(1)), hash(token));
    }

    Optional<UserId> issuerOf(Bytes token) {
        return database.first(
                "SELECT issuer FROM tokens WHERE hash = ?", row -> new UserId(Sqlite.blob(row)), hash(token));
    }

    boolean limitToken(Bytes token, UserId issuer, List<Bytes> guests) {
        transaction(() -> {
            if (issuerOf(token).equals(Optional.of(issuer))) {
                database.update("DELETE FROM token_guests WHERE token = ?", hash(token));
                guests.forEach(guest -> database.update("REPLACE INTO token_guests VALUES (?, ?)", hash(token), guest));
            }
        });
        return issuerOf(token).equals(Optional.of(issuer));
    }

    /** Empty if the token is not limited. */
    List<Bytes> guestsOf(Bytes token) {
        return database.all("SELECT guest FROM token_guests WHERE token = ?", Sqlite::blob, hash(token));
    }

    void removeToken(Bytes token, UserId issuer) {
        database.update("DELETE FROM tokens WHERE hash = ? AND issuer = ?", hash(token), issuer.bytes());
    }

    void removeExpiredTokens(UserId issuer, Instant now) {
        database.update("DELETE FROM tokens WHERE issuer = ? AND expiry <= ?", issuer.bytes(), now.toEpochMilli());
    }

    int countTokens(UserId issuer) {
        return database.first("SELECT count(*) FROM tokens WHERE issuer = ?", row -> row.getInt(1), issuer.bytes())
                .orElseThrow();
    }

    void addRelay(TlsPublicKey key) {
        database.update("INSERT INTO relay_keys VALUES (?) ON CONFLICT DO NOTHING", hash(key));
    }

    /** Those that have enrolled, revoked ones too, oldest first. */
    public List<RelayId> relays() {
        return database.all("SELECT hash FROM relay_keys ORDER BY rowid", row -> RelayId.ofKeyHash(Sqlite.blob(row)));
    }

    /** Also replaces the enrolment secret, which whoever has that relay's key may have too. */
    public void revokeRelay(RelayId relay, Instant now) {
        transaction(() -> {
            endAccount(relay.listEntry(), now);
            rotate(Secret.ENROLMENT);
        });
    }

    public List<RelayId> revokedRelays() {
        Bytes first = new RelayId(Bytes.fromHex("00".repeat(RelayId.LENGTH)))
                .listEntry()
                .bytes();
        Bytes last = new RelayId(Bytes.fromHex("ff".repeat(RelayId.LENGTH)))
                .listEntry()
                .bytes();
        return database.all(
                "SELECT id FROM accounts WHERE id BETWEEN ? AND ? AND certificate IS NULL",
                row -> RelayId.in(new UserId(Sqlite.blob(row))).orElseThrow(),
                first,
                last);
    }

    public void forgetRelays() {
        database.update("DELETE FROM relay_keys");
    }

    boolean hasRelay(TlsPublicKey key) {
        return database.first("SELECT 1 FROM relay_keys WHERE hash = ?", row -> true, hash(key))
                .isPresent();
    }

    public void setRelayAddresses(List<Address> relays) {
        transaction(() -> {
            database.update("DELETE FROM relay_addresses");
            relays.forEach(
                    relay -> database.update("INSERT INTO relay_addresses (address) VALUES (?)", relay.toString()));
        });
    }

    List<Address> relayAddresses() {
        return database.all(
                "SELECT address FROM relay_addresses ORDER BY position", row -> Address.parse(row.getString(1)));
    }

    boolean hasDeal(Bytes deal) {
        return database.first("SELECT 1 FROM deals WHERE id = ?", row -> true, deal)
                .isPresent();
    }

    /** Commits all of a deal's shares at once. A second deal of the same id fails and changes nothing. */
    void addDeal(Bytes deal, Map<UserId, Bytes> sealed) {
        transaction(() -> {
            database.update("INSERT INTO deals VALUES (?)", deal);
            sealed.forEach((owner, share) ->
                    database.update("INSERT INTO shares VALUES (?, ?, ?)", owner.bytes(), deal, share));
        });
    }

    Optional<Bytes> share(UserId owner, Bytes deal) {
        return database.first(
                "SELECT sealed FROM shares WHERE owner = ? AND deal = ?", Sqlite::blob, owner.bytes(), deal);
    }

    @Override
    public void close() {
        database.close();
    }

    private Optional<Bytes> code(UserId applicant, Instant since, int guesses) {
        return database.first(
                "SELECT hash FROM codes WHERE account = ? AND mailed > ? AND guesses < ?",
                Sqlite::blob,
                applicant.bytes(),
                since.toEpochMilli(),
                guesses);
    }

    private Bytes setting(String name) {
        return database.first("SELECT value FROM settings WHERE name = ?", Sqlite::blob, name)
                .orElseThrow(() -> new Refusal(Refusal.Code.NOT_FOUND, "This keyserver has never run. Start it once."));
    }

    private void set(String name, Bytes value) {
        database.update("REPLACE INTO settings VALUES (?, ?)", name, value);
    }

    private static Bytes hash(Bytes token) {
        return Bytes.hash("token", token);
    }

    private static Bytes hash(TlsPublicKey key) {
        return key.encoded().sha256();
    }
}
