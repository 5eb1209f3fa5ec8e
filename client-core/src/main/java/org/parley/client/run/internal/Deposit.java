package org.parley.client.run.internal;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.parley.api.spi.Lot;
import org.parley.api.spi.Stock;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Channels;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/**
 * Items that this user and a partner put by in one step of a run. They lie in that step's note, encrypted to this user,
 * and each reservation is a conditional append to that run's log. So a crash, a backup or a second device
 * leaves no count behind. Against a relay that drops a reservation, each device also keeps its {@link UsedItems}.
 *
 * <p>A restore of the relay can lose a reservation that neither device at hand has seen. So it voids all stock.
 */
final class Deposit {
    private static final String STEP = Steps.keyOf(Run.JOB, Stock.PREFIX, false);
    private static final String TAKE = "take/";

    private final Channel channel;
    private final VerifiedEntry own;
    private final Person partner;
    private final int size;
    private final Bytes id;
    private final UsedItems used;

    private Deposit(Vault vault, Channel channel, VerifiedEntry own, Person partner, int size) {
        this.channel = channel;
        this.own = own;
        this.partner = partner;
        this.size = size;
        this.id = Bytes.hash("lot", channel.id().bytes(), Bytes.utf8(own.key()));
        this.used = new UsedItems(vault, id);
    }

    /** Those that both sides have made, oldest first. */
    static List<Deposit> all(Channels channels, Session session) {
        return channels.ofKind(RunTerms.KIND).stream()
                .flatMap(channel -> in(channel, session).stream())
                .collect(toList());
    }

    static List<Deposit> in(Channel channel, Session session) {
        List<Deposit> deposits = new ArrayList<>();
        for (VerifiedEntry post : channel.log().posts()) {
            if (post.key().startsWith(STEP)
                    && post.sender().id().equals(session.person().id())) {
                ifSound(channel, () -> matched(session.vault(), channel, post)).ifPresent(deposits::add);
            }
        }
        return deposits;
    }

    private static Optional<Deposit> matched(Vault vault, Channel channel, VerifiedEntry own) {
        List<Person> roster = new RunSeats(channel).roster();
        Lot.Receipt mine = receipt(channel, own);
        Person partner = roster.get(mine.partner() - 1);
        int me = roster.stream()
                        .map(Person::id)
                        .collect(toList())
                        .indexOf(own.sender().id())
                + 1;
        return channel.log()
                .find(partner.id(), own.key())
                .filter(theirs -> receipt(channel, theirs).equals(new Lot.Receipt(me, mine.count())))
                .map(theirs -> new Deposit(vault, channel, own, partner, mine.count()));
    }

    private static Lot.Receipt receipt(Channel channel, VerifiedEntry post) {
        return Lot.Receipt.CODEC.decode(
                new KeyTags().unwrap(channel.payload(post)).toArray());
    }

    /** A lot whose log is faulty is out of stock, and does not stop the run that asks for it. */
    private static <T> Optional<T> ifSound(Channel channel, Supplier<Optional<T>> work) {
        try {
            channel.requireSound();
            return work.get();
        } catch (ChannelFault | IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.empty();
        } catch (Refusal e) {
            if (e.isTemporary()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    Person partner() {
        return partner;
    }

    String kind() {
        return own.key().substring(STEP.length()).split("/", -1)[0];
    }

    int left() {
        return remaining().orElse(0);
    }

    /** Whether half or more has been used. A void deposit is not low. */
    boolean isLow() {
        return remaining().filter(left -> left <= size / 2).isPresent();
    }

    private Optional<Integer> remaining() {
        return ifIntact(() -> Optional.of(size - firstFree(channel.log().posts())));
    }

    /** Checks after the work too, since that may be what brings the news of a restore. */
    private <T> Optional<T> ifIntact(Supplier<Optional<T>> work) {
        return ifSound(channel, () -> isVoid() ? Optional.empty() : work.get().filter(result -> !isVoid()));
    }

    /** Where histories have parted, the run is marked as failed before the lost branch is forgotten. Hence this order. */
    private boolean isVoid() {
        return channel.mayHaveLostEntries() || channel.log().posts().stream().anyMatch(Run::halts) || used.voidsLot();
    }

    private void refresh() {
        channel.refresh();
        channel.requireSound();
    }

    /** This deposit as the run {@code job} sees it. */
    Lot lotFor(RunJob job) {
        Function<String, String> keyFor = step -> TAKE
                + Bytes.hash("take", id, job.channel().id().bytes(), Bytes.utf8(job.name()), Bytes.utf8(step))
                        .hex();
        return new Lot() {
            @Override
            public byte[] id() {
                return id.toArray();
            }

            @Override
            public Optional<Span> reserve(String step, int count) {
                return ifIntact(() -> take(keyFor.apply(step), count).flatMap(Deposit.this::granted));
            }

            @Override
            public Optional<Span> reservedByPartner(String step) {
                return ifIntact(() -> {
                    refresh();
                    return channel.log().find(partner.id(), keyFor.apply(step)).flatMap(Deposit.this::granted);
                });
            }

            @Override
            public byte[] read(Span span) {
                byte[] items = channel.note(own).toArray();
                int each = items.length / size;
                return Arrays.copyOfRange(items, span.from() * each, (span.from() + span.count()) * each);
            }
        };
    }

    private Optional<VerifiedEntry> take(String key, int count) {
        while (true) {
            Log log = channel.log();
            Optional<VerifiedEntry> standing = log.find(own.sender().id(), key);
            int from = firstFree(log.posts());
            if (standing.isPresent()) {
                // It is from an earlier attempt, and the run may have expired since.
                refresh();
                return standing;
            } else if (from == size) {
                return Optional.empty();
            }
            Fields reservation =
                    new Fields().put("lot", own.key()).put("from", from).put("count", Math.min(count, size - from));
            channel.appendIf(
                    new OutgoingEntry(key, reservation.encode(), Bytes.EMPTY), now -> firstFree(now.posts()) == from);
        }
    }

    private Optional<Lot.Span> granted(VerifiedEntry reservation) {
        List<VerifiedEntry> before = channel.log().posts().subList(0, (int) reservation.sequence() - 1);
        return spanOf(reservation)
                .filter(span -> span.from() >= firstFree(before) && used.use(reservation.key(), span));
    }

    private int firstFree(List<VerifiedEntry> posts) {
        return posts.stream()
                .mapToInt(post ->
                        spanOf(post).map(span -> span.from() + span.count()).orElse(0))
                .max()
                .orElse(0);
    }

    private Optional<Lot.Span> spanOf(VerifiedEntry post) {
        UserId sender = post.sender().id();
        if (!post.key().startsWith(TAKE) || !(sender.equals(own.sender().id()) || sender.equals(partner.id()))) {
            return Optional.empty();
        }
        return channel.read(post, fields -> {
            if (!fields.text("lot").equals(own.key())) {
                return Optional.empty();
            }
            int from = fields.integer("from", 0, size - 1);
            return Optional.of(new Lot.Span(from, fields.integer("count", 1, size - from)));
        });
    }
}
