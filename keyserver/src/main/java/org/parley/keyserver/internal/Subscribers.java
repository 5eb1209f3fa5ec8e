package org.parley.keyserver.internal;

import java.util.Optional;
import org.parley.server.spi.Sqlite;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;

/** Each account's language, and whether it wants mail about meetings. An account does until it says otherwise. */
public final class Subscribers {
    static final int TOKEN_BYTES = 16;

    private final Sqlite database;

    /** {@code token} is the secret in the account's link for unsubscribing. */
    record Subscriber(UserId account, Optional<String> language, boolean wanted, Bytes token) {
        @Override
        public String toString() {
            return "Subscriber[redacted]";
        }
    }

    public Subscribers(KeyserverStore store) {
        database = store.database();
        // A store of format 1 may lack this, and means the same with it empty.
        database.update(
                "CREATE TABLE IF NOT EXISTS subscribers (account BLOB PRIMARY KEY, language TEXT, wanted INTEGER NOT NULL, token BLOB NOT NULL UNIQUE)");
        database.update(
                "CREATE TRIGGER IF NOT EXISTS subscriber_ends AFTER INSERT ON accounts WHEN new.ended IS NOT NULL BEGIN DELETE FROM subscribers WHERE account = new.id; END");
    }

    Subscriber of(UserId account) {
        return where("account", account.bytes()).orElseGet(() -> {
            database.update(
                    "INSERT INTO subscribers VALUES (?, NULL, 1, ?) ON CONFLICT DO NOTHING",
                    account.bytes(),
                    Bytes.random(TOKEN_BYTES));
            return where("account", account.bytes()).orElseThrow();
        });
    }

    Optional<Subscriber> withToken(Bytes token) {
        return where("token", token);
    }

    void setLanguage(UserId account, String language) {
        if (!of(account).language().equals(Optional.of(language))) {
            database.update("UPDATE subscribers SET language = ? WHERE account = ?", language, account.bytes());
        }
    }

    void setWanted(UserId account, boolean wanted) {
        if (of(account).wanted() != wanted) {
            database.update("UPDATE subscribers SET wanted = ? WHERE account = ?", wanted ? 1 : 0, account.bytes());
        }
    }

    private Optional<Subscriber> where(String column, Bytes value) {
        return database.first(
                "SELECT account, language, wanted, token FROM subscribers WHERE " + column + " = ?",
                row -> new Subscriber(
                        new UserId(Sqlite.blob(row)),
                        Optional.ofNullable(row.getString(2)),
                        row.getBoolean(3),
                        Bytes.of(row.getBytes(4))),
                value);
    }
}
