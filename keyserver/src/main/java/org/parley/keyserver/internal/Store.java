package org.parley.keyserver.internal;

import java.nio.file.Path;
import java.security.PublicKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.parley.server.internal.Sqlite;
import org.parley.wire.internal.Address;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Email;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.pki.Certificate;
import org.parley.wire.internal.pki.Person;

/** The keyserver's database. Tokens reach it only hashed and shares only sealed, so its journal holds no more than it. */
final class Store implements AutoCloseable {
    private static final Sqlite.Format SCHEMA = new Sqlite.Format(
            "keyserver store",
            1,
            List.of(
                    // Of a deleted account only the id remains.
                    "CREATE TABLE accounts (id BLOB PRIMARY KEY, email TEXT UNIQUE, certificate BLOB, sealing_key BLOB)",
                    "CREATE TABLE tokens (hash BLOB PRIMARY KEY, issuer BLOB NOT NULL, expiry INTEGER NOT NULL)",
                    "CREATE INDEX tokens_by_issuer ON tokens (issuer)",
                    "CREATE TABLE relay_keys (hash BLOB PRIMARY KEY)",
                    "CREATE TABLE relay_addresses (position INTEGER PRIMARY KEY, address TEXT NOT NULL)",
                    "CREATE TABLE deals (id BLOB PRIMARY KEY)",
                    "CREATE TABLE shares (owner BLOB NOT NULL, deal BLOB NOT NULL, sealed BLOB NOT NULL, PRIMARY KEY (owner, deal))"));

    private final Sqlite database;

    /** An account that exists or did. A deleted one has no sealing key. */
    record Account(Optional<Bytes> sealingKey) {
        boolean isDeleted() {
            return sealingKey.isEmpty();
        }
    }

    Store(Path file) {
        this.database = Sqlite.open(file, SCHEMA);
    }

    void transaction(Runnable work) {
        database.transaction(work);
    }

    Optional<Account> account(UserId id) {
        return database.first(
                "SELECT sealing_key FROM accounts WHERE id = ?",
                row -> new Account(Optional.ofNullable(row.getBytes(1)).map(Bytes::of)),
                id.bytes());
    }

    Optional<Certificate> certificateOf(Email email) {
        return database.first("SELECT certificate FROM accounts WHERE email = ?", Sqlite::blob, email.address())
                .map(Certificate::parse);
    }

    /** Creates an account, or replaces its certificate. */
    void saveAccount(Certificate certificate) {
        Person person = certificate.person();
        database.update(
                "INSERT INTO accounts VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET certificate = excluded.certificate",
                person.id().bytes(),
                person.email().address(),
                certificate.encoded(),
                person.sealingKey());
    }

    void deleteAccount(UserId id) {
        transaction(() -> {
            database.update("REPLACE INTO accounts (id) VALUES (?)", id.bytes());
            database.update("DELETE FROM tokens WHERE issuer = ?", id.bytes());
            database.update("DELETE FROM shares WHERE owner = ?", id.bytes());
        });
    }

    void addToken(Bytes token, UserId issuer, Instant expiry) {
        database.update("INSERT INTO tokens VALUES (?, ?, ?)", hash(token), issuer.bytes(), expiry.toEpochMilli());
    }

    Optional<Instant> expiryOf(Bytes token) {
        return database.first(
                "SELECT expiry FROM tokens WHERE hash = ?", row -> Instant.ofEpochMilli(row.getLong(1)), hash(token));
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

    void addRelay(PublicKey key) {
        database.update("INSERT INTO relay_keys VALUES (?) ON CONFLICT DO NOTHING", hash(key));
    }

    boolean hasRelay(PublicKey key) {
        return database.first("SELECT 1 FROM relay_keys WHERE hash = ?", row -> true, hash(key))
                .isPresent();
    }

    void setRelayAddresses(List<Address> relays) {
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

    private static Bytes hash(Bytes token) {
        return Bytes.hash("token", token);
    }

    private static Bytes hash(PublicKey key) {
        return Bytes.of(key.getEncoded()).sha256();
    }
}
