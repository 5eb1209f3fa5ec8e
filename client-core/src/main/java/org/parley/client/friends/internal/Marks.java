package org.parley.client.friends.internal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Channels;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.SignedHeader;
import org.parley.wire.spi.pki.Person;

/**
 * What this user has noted about others: whose keys they trust, whom they have verified, whom they block. It is a
 * channel with no other member, so it follows the identity to every device.
 */
final class Marks {
    /**
     * @param pins for each address, the account that this user last chose to befriend
     * @param everPinned all accounts that they have ever chosen to
     */
    record State(Map<Email, UserId> pins, Set<UserId> everPinned, Set<UserId> verified, Set<Email> blocked) {}

    private record Read(Bytes history, State state) {}

    static final String KIND = "marks";
    private static final int VERSION = 1;

    private final Channels channels;
    private final Bytes nonce;
    private final ChannelId id;
    private volatile Read read = new Read(SignedHeader.NO_HISTORY, new State(Map.of(), Set.of(), Set.of(), Set.of()));

    Marks(Session session, Channels channels) {
        this.channels = channels;
        this.nonce = session.secrets().derive("marks-channel").id().slice(0, 16);
        this.id = ChannelId.of(session.person().id(), nonce);
    }

    State state() {
        Channel channel = channels.get(id);
        Log log = channel.log();
        Read known = read;
        if (!known.history().equals(log.history())) {
            known = new Read(log.history(), fold(channel, log));
            read = known;
        }
        return known.state();
    }

    void pin(Person person) {
        if (!person.id().equals(state().pins().get(person.email()))) {
            add(person.email(), new Fields().put("pin", person.id().bytes()));
        }
    }

    void verify(Person person) {
        add(person.email(), new Fields().put("verified", person.id().bytes()));
    }

    void block(Email email, boolean blocked) {
        if (state().blocked().contains(email) != blocked) {
            add(email, new Fields().put("blocked", blocked));
        }
    }

    private void add(Email about, Fields mark) {
        channels.open(nonce, Fields.version(VERSION).put("kind", KIND), Bytes.EMPTY, List.of())
                .append(OutgoingEntry.action(mark.put("email", about.address())));
    }

    private static State fold(Channel channel, Log log) {
        channel.opening().requireVersion("marks format", VERSION);
        State state = new State(new HashMap<>(), new HashSet<>(), new HashSet<>(), new HashSet<>());
        log.posts().stream()
                .filter(post -> !post.change().isPresent())
                .map(channel::fields)
                .forEach(mark -> {
                    Email email = new Email(mark.text("email"));
                    mark.optional("pin", Fields::bytes).map(UserId::new).ifPresent(user -> {
                        state.pins().put(email, user);
                        state.everPinned().add(user);
                    });
                    mark.optional("verified", Fields::bytes)
                            .ifPresent(user -> state.verified().add(new UserId(user)));
                    if (mark.flag("blocked")) {
                        state.blocked().add(email);
                    } else if (mark.has("blocked")) {
                        state.blocked().remove(email);
                    }
                });
        return state;
    }
}
