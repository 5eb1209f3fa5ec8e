package org.parley.keyserver.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.parley.server.spi.Sqlite;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.rpc.MailNotice;

/** The mail that meetings call for, on disk. A settled mail stays without a time, so that it is not planned again. */
public final class MailQueue {
    private static final Duration REMEMBERED = Duration.ofDays(90);

    private final Sqlite database;

    /** What makes two mails of one meeting the same. */
    record Key(UserId recipient, MailNotice.Kind kind, long occasion) {}

    /**
     * A mail that has yet to be sent.
     *
     * @param planned when it was first due
     * @param atDeadline whether it is due because a deadline has passed
     * @param failures how often the mail server has not taken it
     */
    record Waiting(
            Bytes id,
            Bytes topic,
            Key key,
            Instant planned,
            boolean atDeadline,
            int failures,
            Optional<UserId> organiser) {}

    public MailQueue(KeyserverStore store) {
        database = store.database();
        // A store of format 1 may lack these, and means the same with them empty.
        List.of(
                        "CREATE TABLE IF NOT EXISTS mail_topics (topic BLOB PRIMARY KEY, generation INTEGER NOT NULL, head INTEGER NOT NULL, reported INTEGER NOT NULL, organiser BLOB)",
                        "CREATE TABLE IF NOT EXISTS mails (id BLOB PRIMARY KEY, topic BLOB NOT NULL, recipient BLOB NOT NULL, kind TEXT NOT NULL, occasion INTEGER NOT NULL, planned INTEGER NOT NULL, at_deadline INTEGER NOT NULL, failures INTEGER NOT NULL, due INTEGER, UNIQUE (topic, recipient, kind, occasion))",
                        "CREATE INDEX IF NOT EXISTS mails_by_due ON mails (due) WHERE due IS NOT NULL",
                        "CREATE TRIGGER IF NOT EXISTS mail_topic_ends AFTER DELETE ON mail_topics BEGIN DELETE FROM mails WHERE topic = old.topic; END",
                        "CREATE TRIGGER IF NOT EXISTS mail_recipient_ends AFTER INSERT ON accounts WHEN new.ended IS NOT NULL BEGIN DELETE FROM mails WHERE recipient = new.id; UPDATE mail_topics SET organiser = NULL WHERE organiser = new.id; END")
                .forEach(database::update);
    }

    boolean knows(Bytes topic) {
        return database.first("SELECT 1 FROM mail_topics WHERE topic = ?", row -> true, topic)
                .isPresent();
    }

    /** Moves a topic to that place in its log, and tells whether that is later than where it was. */
    boolean advance(Bytes topic, long generation, long head, Instant now) {
        return database.update(
                        "INSERT INTO mail_topics VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET generation = excluded.generation, head = excluded.head, reported = excluded.reported WHERE (excluded.generation, excluded.head) > (generation, head)",
                        topic,
                        generation,
                        head,
                        now.toEpochMilli())
                > 0;
    }

    void setOrganiser(Bytes topic, UserId organiser) {
        database.update("UPDATE mail_topics SET organiser = ? WHERE topic = ?", organiser.bytes(), topic);
    }

    List<Key> keysOf(Bytes topic) {
        return database.all(
                "SELECT recipient, kind, occasion FROM mails WHERE topic = ?",
                row -> new Key(new UserId(Sqlite.blob(row)), MailNotice.Kind.valueOf(row.getString(2)), row.getLong(3)),
                topic);
    }

    void add(Bytes topic, Key key, Instant due, boolean atDeadline) {
        database.update(
                "INSERT INTO mails VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?)",
                Bytes.random(16),
                topic,
                key.recipient().bytes(),
                key.kind().name(),
                key.occasion(),
                due.toEpochMilli(),
                atDeadline ? 1 : 0,
                due.toEpochMilli());
    }

    /** For a mail that waits for a deadline, when the meeting has closed before it. */
    void bringForward(Bytes topic, Key key, Instant due) {
        database.update(
                "UPDATE mails SET planned = ?5, due = ?5, at_deadline = 0 WHERE topic = ?1 AND recipient = ?2 AND kind = ?3 AND occasion = ?4 AND due IS NOT NULL AND at_deadline AND planned > ?5",
                topic,
                key.recipient().bytes(),
                key.kind().name(),
                key.occasion(),
                due.toEpochMilli());
    }

    /** A settled outcome stays, since it makes the next one a change. */
    void withdraw(Bytes topic, Key key) {
        database.update(
                "DELETE FROM mails WHERE topic = ? AND recipient = ? AND kind = ? AND occasion = ? AND (due IS NOT NULL OR kind <> 'OUTCOME')",
                topic,
                key.recipient().bytes(),
                key.kind().name(),
                key.occasion());
    }

    void settle(Bytes topic, Key key) {
        database.update(
                "UPDATE mails SET due = NULL WHERE topic = ? AND recipient = ? AND kind = ? AND occasion = ? AND due IS NOT NULL",
                topic,
                key.recipient().bytes(),
                key.kind().name(),
                key.occasion());
    }

    /** The mail that has been due the longest. */
    Optional<Waiting> next(Instant now) {
        return database.first(
                "SELECT id, topic, recipient, kind, occasion, planned, at_deadline, failures, organiser FROM mails JOIN mail_topics USING (topic) WHERE due <= ? ORDER BY due LIMIT 1",
                row -> new Waiting(
                        Sqlite.blob(row),
                        Bytes.of(row.getBytes(2)),
                        new Key(
                                new UserId(Bytes.of(row.getBytes(3))),
                                MailNotice.Kind.valueOf(row.getString(4)),
                                row.getLong(5)),
                        Instant.ofEpochMilli(row.getLong(6)),
                        row.getBoolean(7),
                        row.getInt(8),
                        Optional.ofNullable(row.getBytes(9)).map(Bytes::of).map(UserId::new)),
                now.toEpochMilli());
    }

    void postpone(Waiting mail, Instant due, int failures) {
        database.update(
                "UPDATE mails SET due = ?, failures = ? WHERE id = ? AND due IS NOT NULL",
                due.toEpochMilli(),
                failures,
                mail.id());
    }

    /** Whether the recipient knows of an outcome of that meeting, by mail or through their app. */
    boolean knowsAnOutcome(Bytes topic, UserId recipient) {
        return database.first(
                        "SELECT 1 FROM mails WHERE topic = ? AND recipient = ? AND kind = 'OUTCOME' AND due IS NULL",
                        row -> true,
                        topic,
                        recipient.bytes())
                .isPresent();
    }

    /** Forgets the meetings of which nothing has been heard for long, unless mail for them is still to come. */
    public void forgetOldMeetings(Instant now) {
        database.update(
                "DELETE FROM mail_topics WHERE reported < ? AND topic NOT IN (SELECT topic FROM mails WHERE due IS NOT NULL)",
                now.minus(REMEMBERED).toEpochMilli());
    }

    public long countDue(Instant now) {
        return database.first(
                        "SELECT count(*) FROM mails WHERE due IS NOT NULL AND planned <= ?",
                        row -> row.getLong(1),
                        now.toEpochMilli())
                .orElseThrow();
    }
}
