package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.parley.api.Progress;
import org.parley.api.ProtocolFault;
import org.parley.api.internal.CpuMeter;
import org.parley.api.internal.Suspension;
import org.parley.api.internal.Workers;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Letter;
import org.parley.client.channel.internal.Post;
import org.parley.client.channel.internal.Turn;
import org.parley.client.channel.internal.Visit;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.client.run.internal.Engine;
import org.parley.client.text.internal.Texts;
import org.parley.client.vault.internal.Vault;
import org.parley.tally.internal.Tally;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Fields;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.rpc.KeyserverRequest;

/** This user's two turns in a meeting's tally, and the reading of its result. */
final class TallyTurns {
    private final Book book;
    private final Workers workers;

    TallyTurns(Book book, Workers workers) {
        this.book = book;
        this.workers = workers;
    }

    static org.parley.tally.internal.Rule ruleOf(Method method) {
        return org.parley.tally.internal.Rule.valueOf(method.rule().name());
    }

    /** Counting heads needs no more than "can come". */
    static int levelsOf(Method method) {
        return method.rule() == Rule.ATTENDANCE ? 1 : method.levels();
    }

    boolean isMyTurn(Minutes minutes) {
        return !book.fault(minutes).isPresent()
                && book.mySeat(minutes)
                        .filter(seat -> minutes.mustEnter(seat) || minutes.mustFinish(seat))
                        .isPresent();
    }

    /** Takes turns until none is left, or the queue for one is too long. */
    void take(Visit visit, Consumer<Progress> progress) {
        while (!visit.stopped().getAsBoolean() && isMyTurn(book.minutes())) {
            Optional<Turn> turn = book.channel.takeTurn(book.minutes().epoch.job(), Visit.TURN_PATIENCE);
            if (!turn.isPresent()) {
                return;
            }
            try (Turn held = turn.get()) {
                book.channel.refresh();
                Minutes minutes = book.minutes();
                if (isMyTurn(minutes)) {
                    takeOne(minutes, parallel(visit, progress));
                }
            } catch (Suspension e) {
                return;
            }
        }
    }

    /** The result in the last finish entry. Reading it takes a download and a search, so it is done once. */
    Finding read(Minutes minutes, Post last) {
        String file = "findings/" + book.channel.id() + "-"
                + last.entry().signed().signature().sha256().slice(0, 8).hex();
        int slots = minutes.slots.size();
        Vault vault = book.session.vault();
        return vault.cached(file)
                .map(stored -> Finding.from(Fields.decode(stored), slots, 0))
                .orElseGet(() -> {
                    Finding finding = decode(minutes, last);
                    vault.cache(file, finding.toFields(slots, 0).encode());
                    return finding;
                });
    }

    private Finding decode(Minutes minutes, Post last) {
        byte[] state = book.channel.payload(last).toArray();
        try {
            Tally.Verdict verdict = tally(minutes).read(state, minutes.epoch.entered.size());
            return new Finding(verdict.score(), verdict.winners(), Map.of(), Optional.empty());
        } catch (IllegalArgumentException | ProtocolFault e) {
            return Finding.failed(blame(last, e));
        }
    }

    private void takeOne(Minutes minutes, Tally.Parallel parallel) {
        Epoch epoch = minutes.epoch;
        Seat seat = book.mySeat(minutes).get();
        boolean entering = minutes.mustEnter(seat);
        Optional<byte[]> previous = Optional.ofNullable(epoch.latest)
                .map(post -> book.channel.payload(post).toArray());
        Optional<byte[]> share = keyShare(minutes, seat);
        Letter letter;
        try {
            letter = workers.compute(() -> entering
                    ? enter(minutes, seat, previous, share, parallel)
                    : finish(minutes, seat, previous.get(), share, parallel));
        } catch (IllegalArgumentException | ProtocolFault e) {
            if (epoch.latest == null) {
                throw e;
            }
            book.fail(epoch, blame(epoch.latest, e));
            return;
        }
        book.appendIf(
                letter,
                now -> now.epoch.number == epoch.number
                        && Objects.equals(now.epoch.latest, epoch.latest)
                        && book.mySeat(now)
                                .filter(mine -> entering
                                        ? now.mustEnter(mine) && Objects.equals(mine.answer, seat.answer)
                                        : now.mustFinish(mine))
                                .isPresent());
    }

    private Letter enter(
            Minutes minutes, Seat seat, Optional<byte[]> previous, Optional<byte[]> share, Tally.Parallel parallel) {
        Method method = minutes.method();
        Answer answer = book.answerOf(seat);
        List<Integer> given = answer.ranks(levelsOf(method));
        List<Integer> ranks = minutes.slots.stream()
                .map(slot -> given.get(Collections.binarySearch(answer.seen(), slot)))
                .collect(toList());
        Tally.Answered answered = tally(minutes)
                .answer(previous, minutes.epoch.entered.size(), ranks, seat.isRequired(method.rule()), share, parallel);
        return new Letter(minutes.epoch.enterKey(), Bytes.of(answered.state()), Bytes.of(answered.secret()));
    }

    private Letter finish(
            Minutes minutes, Seat seat, byte[] previous, Optional<byte[]> share, Tally.Parallel parallel) {
        Epoch epoch = minutes.epoch;
        byte[] secret = share.orElseGet(
                () -> book.channel.note(requireNonNull(epoch.entered.get(seat))).toArray());
        byte[] state = tally(minutes).finish(previous, epoch.entered.size(), epoch.finishers.size(), secret, parallel);
        return new Letter(epoch.finishKey(), Bytes.of(state), Bytes.EMPTY);
    }

    private Optional<byte[]> keyShare(Minutes minutes, Seat seat) {
        OptionalInt quorum = minutes.method().quorum();
        if (!quorum.isPresent()) {
            return Optional.empty();
        }
        List<UserId> holders =
                minutes.holders.stream().map(holder -> holder.person().id()).collect(toList());
        KeyserverRequest.GetShare request = new KeyserverRequest.GetShare(
                book.channel.id(),
                Method.TALLY,
                "elgamal",
                256,
                quorum.getAsInt(),
                holders,
                minutes.holders.indexOf(seat) + 1);
        return Optional.of(Engine.share(book.session, request).share().toArray());
    }

    private Tally.Parallel parallel(Visit visit, Consumer<Progress> progress) {
        return new Tally.Parallel() {
            @Override
            public <T> List<T> map(int count, IntFunction<T> task) {
                AtomicInteger done = new AtomicInteger();
                return workers.parallel(
                        count,
                        index -> {
                            if (visit.stopped().getAsBoolean()) {
                                throw new Suspension();
                            }
                            T result = task.apply(index);
                            progress.accept(new Progress(Texts.get("progress.turn"), done.incrementAndGet(), count));
                            return result;
                        },
                        CpuMeter.off());
            }
        };
    }

    private static Tally tally(Minutes minutes) {
        Method method = minutes.method();
        byte[] context = Bytes.hash("tally", minutes.salt, Bytes.utf8(minutes.epoch.job()))
                .toArray();
        return new Tally(ruleOf(method), levelsOf(method), minutes.slots.size(), method.quorum(), context);
    }

    private static String blame(Post previous, RuntimeException e) {
        return e instanceof ProtocolFault
                ? String.valueOf(e.getMessage())
                : Session.contact(previous.sender()) + " sent a bad tally state: " + e.getMessage();
    }
}
