package org.parley.client.channel.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Membership;
import org.parley.wire.spi.log.SignedHeader;
import org.parley.wire.spi.pki.Person;

/**
 * A verified prefix of a channel's log. It never changes, so it can be read without a lock.
 *
 * @param history the hash chain over all of {@code posts}
 * @param people everyone who is or was a member, as recorded when they joined, in order of arrival
 * @param key the id of the key that new messages go under
 */
public record Log(
        List<VerifiedEntry> posts, Bytes history, Membership membership, Map<UserId, Person> people, Bytes key) {
    static final Log EMPTY = new Log(List.of(), SignedHeader.NO_HISTORY, Membership.UNOPENED, Map.of(), Bytes.EMPTY);

    public int head() {
        return posts.size();
    }

    /** The current members, in order of arrival. */
    public List<Person> members() {
        return membership.members().stream().map(this::person).collect(toList());
    }

    public Person person(UserId id) {
        return requireNonNull(people.get(id));
    }

    public Person owner() {
        return person(membership.owner().get());
    }

    public boolean hasMember(UserId id) {
        return membership.members().contains(id);
    }

    public Optional<VerifiedEntry> find(UserId sender, String step) {
        for (int i = posts.size() - 1; i >= 0; i--) {
            if (posts.get(i).key().equals(step) && posts.get(i).sender().id().equals(sender)) {
                return Optional.of(posts.get(i));
            }
        }
        return Optional.empty();
    }
}
