package org.parley.client.channel.internal;

import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.parley.api.BadInputException;
import org.parley.client.account.Subscription;
import org.parley.client.account.internal.Observers;
import org.parley.client.account.internal.Session;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.Listing;
import org.parley.wire.spi.rpc.RelayRequest;

/** All channels of one user. */
public final class Channels {
    /** The fewest characters of an id that name a channel. */
    public static final int MIN_PREFIX = 4;

    private final Session session;
    private final Map<ChannelId, Channel> loaded = new ConcurrentHashMap<>();
    private final Observers<Channel> news = new Observers<>();
    private final Map<ChannelId, String> unusable = new ConcurrentHashMap<>();
    private final Channel.Keeper keeper = new Channel.Keeper() {
        @Override
        public void grew(Channel channel) {
            // A successor is not announced before it has taken its place.
            if (channel.equals(loaded.get(channel.id()))) {
                news.publish(channel);
            }
        }

        @Override
        public void replace(Channel successor) {
            loaded.put(successor.id(), successor);
            news.publish(successor);
        }
    };
    private final LostHistory lostHistory;
    private volatile Predicate<Person> blocked = person -> false;

    public Channels(Session session, LostHistory lostHistory) {
        this.lostHistory = lostHistory;
        this.session = session;
    }

    /** Opens a channel with {@code others}. {@code opening} says what it is for, in its field {@code kind}. */
    public Channel open(Fields opening, Bytes note, List<Certificate> others) {
        return open(Bytes.random(16), opening, note, others);
    }

    /** Like {@link #open(Fields, Bytes, List)}, but whoever gives the same nonce again gets the same channel. */
    public Channel open(Bytes nonce, Fields opening, Bytes note, List<Certificate> others) {
        Channel channel = get(ChannelId.of(session.person().id(), nonce));
        if (channel.log().head() == 0) {
            channel.members().open(nonce, new OutgoingEntry("open", opening.encode(), note), others);
        }
        return channel;
    }

    /** Joins by a link, unless this user is a member already. */
    public Channel join(Link.Ticket ticket) {
        refresh();
        Channel channel = get(ticket.channel());
        if (!channel.log().hasMember(session.person().id())) {
            channel.members().join(ticket.seed());
        }
        return channel;
    }

    public Channel get(ChannelId id) {
        return loaded.computeIfAbsent(id, absent -> new Channel(id, session, keeper, lostHistory).loadCache());
    }

    /** The channels that this device knows, oldest first. */
    public List<Channel> all() {
        session.vault().cachedUnder(LogCache.FOLDER).stream()
                .filter(name -> name.matches("[0-9a-f]{" + 2 * ChannelId.LENGTH + "}"))
                .forEach(name -> get(new ChannelId(Bytes.fromHex(name))));
        return loaded.values().stream()
                .filter(channel -> channel.log().head() > 0)
                .sorted(Comparator.comparing((Channel channel) ->
                                channel.log().posts().get(0).time())
                        .thenComparing(channel -> channel.id().toString()))
                .collect(toList());
    }

    /** Those of one kind, except what a blocked person has opened and this user has never posted in. */
    public List<Channel> ofKind(String kind) {
        return all().stream()
                .filter(channel -> channel.kind().equals(kind) && !isUnwanted(channel))
                .collect(toList());
    }

    public void hideThoseFrom(Predicate<Person> blocked) {
        this.blocked = blocked;
    }

    boolean isUnwanted(Channel channel) {
        Log log = channel.log();
        UserId me = session.person().id();
        return !log.owner().id().equals(me)
                && blocked.test(log.owner())
                && log.posts().stream().noneMatch(post -> post.sender().id().equals(me));
    }

    /** What {@code reader} makes of a channel. Anyone can open one with this user, so a bad one must not spoil a list. */
    public <T> Optional<T> ifReadable(Channel channel, Function<Channel, T> reader) {
        try {
            return Optional.of(reader.apply(channel));
        } catch (ChannelFault | Refusal e) {
            if (e instanceof Refusal refusal && refusal.isTemporary()) {
                throw e;
            }
            unusable.put(channel.id(), String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** Why each channel that this user cannot use at all is so. */
    public List<String> unreadable() {
        Map<ChannelId, String> reasons = new HashMap<>(unusable);
        loaded.values().stream()
                .filter(channel -> channel.log().head() == 0)
                .forEach(channel -> channel.fault().ifPresent(fault -> reasons.put(channel.id(), fault.getMessage())));
        return reasons.entrySet().stream()
                .map(each -> "Channel " + each.getKey() + " cannot be read. " + each.getValue())
                .sorted()
                .collect(toList());
    }

    /** The one channel of a kind whose id starts with what the user typed. */
    public Channel find(String kind, String typed) {
        String prefix = typed.trim().toLowerCase(Locale.ROOT);
        if (prefix.matches("[0-9a-f]{" + 2 * ChannelId.LENGTH + "}")) {
            Channel channel = get(new ChannelId(Bytes.fromHex(prefix)));
            if (channel.kind().equals(kind)) {
                return channel;
            }
            channel.fault().ifPresent(fault -> {
                throw new Refusal(Refusal.Code.UNTRUSTED, fault.getMessage(), fault);
            });
        }
        List<Channel> matches = ofKind(kind).stream()
                .filter(channel -> channel.id().toString().startsWith(prefix))
                .collect(toList());
        if (matches.isEmpty()) {
            throw new BadInputException("You are in no " + kind + " with the id " + typed + ".");
        }
        if (matches.size() > 1 || prefix.length() < MIN_PREFIX) {
            throw new BadInputException("The id " + typed + " is too short to name one " + kind + ". Give more of it.");
        }
        return matches.get(0);
    }

    /** Fetches the news of every channel, and the channels that are new. */
    public void refresh() {
        Set<ChannelId> listed = new HashSet<>();
        Optional<ChannelId> after = Optional.empty();
        Listing listing;
        do {
            listing = session.relay().call(new RelayRequest.ListChannels(after));
            for (Listing.Item item : listing.channels()) {
                Channel channel = get(item.channel());
                listed.add(item.channel());
                if (channel.log().head() != item.head()
                        || channel.generation() != listing.generation()
                        || channel.fault().isPresent()) {
                    refresh(channel);
                }
                after = Optional.of(item.channel());
            }
        } while (listing.more() && !listing.channels().isEmpty());
        // The relay lists former memberships too, so it has lost these, or they have expired.
        all().stream().filter(channel -> !listed.contains(channel.id())).forEach(this::refresh);
        List.copyOf(loaded.values()).forEach(this::mend);
    }

    /** Refreshes a channel, or hands it over to its successor. */
    void refresh(Channel channel) {
        try {
            channel.refresh();
        } catch (Refusal e) {
            if (!channel.isSuperseded()) {
                throw e;
            }
        }
    }

    /** Must come before this user takes any step in a channel. */
    void mend(Channel channel) {
        lostHistory.mend(channel);
    }

    /** Tells of each channel whose log has grown, on the thread that fetched it. */
    public Subscription watch(Consumer<Channel> listener) {
        return news.add(listener);
    }

    /** Has every thread that waits in a channel test its condition again. */
    void wakeAll() {
        loaded.values().forEach(Channel::wake);
    }
}
