package org.parley.wire.spi.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Authority;
import org.parley.wire.spi.pki.SigningKey;

class MembershipTest {
    private static final Authority AUTHORITY = Authority.create(Instant.EPOCH);
    private static final List<UserId> USERS =
            IntStream.range(0, 5).mapToObj(MembershipTest::user).toList();
    private static final UserId OWNER = USERS.get(0);
    private static final ChannelId CHANNEL = ChannelId.of(OWNER, Bytes.utf8("nonce"));
    private static final Email EMAIL = new Email("ada@example.org");
    private static final List<SigningKey> LINKS =
            List.of(new SigningKey(Bytes.utf8("a")), new SigningKey(Bytes.utf8("b")));

    private static UserId user(int number) {
        return new UserId(Bytes.utf8("user " + number).sha256().slice(0, UserId.LENGTH));
    }

    private static EntryHeader header(UserId sender, Change change) {
        return new EntryHeader(
                CHANNEL,
                sender,
                "key",
                0,
                SignedHeader.NO_HISTORY,
                Body.NONE,
                Body.NONE,
                Optional.empty(),
                Optional.ofNullable(change));
    }

    private static boolean allows(Membership membership, EntryHeader header) {
        try {
            membership.authorize(header, EMAIL, AUTHORITY.certificate());
            return true;
        } catch (Refusal e) {
            assertThat(e.code()).isEqualTo(Refusal.Code.FORBIDDEN);
            return false;
        }
    }

    @Test
    void onlyTheCertifiedSuccessorOfItsOwnerTakesAChannelOver() {
        UserId heir = USERS.get(1);
        Membership membership =
                Membership.UNOPENED.after(header(OWNER, new Change.Open(Bytes.utf8("nonce"), USERS.subList(1, 3))), 1);
        Change takeOver = new Change.TakeOver(AUTHORITY.succession(OWNER, Optional.of(heir)));

        assertThat(allows(membership, header(heir, takeOver))).isTrue();
        assertThat(membership.after(header(heir, takeOver), 2).owner()).contains(heir);
        assertThat(allows(membership, header(USERS.get(2), takeOver))).isFalse();
        assertThat(allows(
                        membership,
                        header(heir, new Change.TakeOver(AUTHORITY.succession(USERS.get(2), Optional.of(heir))))))
                .isFalse();
        assertThat(allows(membership.after(header(OWNER, new Change.Leave()), 2), header(heir, takeOver)))
                .isFalse();
        assertThatThrownBy(() -> membership.authorize(
                        header(heir, takeOver),
                        EMAIL,
                        Authority.create(Instant.EPOCH).certificate()))
                .hasMessageContaining("has not said");
    }

    @Property(seed = "1", tries = 200)
    void anyLogGivesTheMembersThatAPlainModelDoes(@ForAll long seed) {
        Random random = new Random(seed);
        Membership membership =
                Membership.UNOPENED.after(header(OWNER, new Change.Open(Bytes.utf8("nonce"), List.of())), 1);
        Set<UserId> members = new HashSet<>(List.of(OWNER));
        Map<UserId, Long> lastAsMember = new HashMap<>();
        SigningKey standing = null;
        for (long sequence = 2; sequence < 40; sequence++) {
            UserId sender = random.nextBoolean() ? OWNER : USERS.get(random.nextInt(5));
            UserId other = USERS.get(1 + random.nextInt(4));
            SigningKey link = LINKS.get(random.nextInt(2));
            int kind = random.nextInt(6);
            EntryHeader header = header(
                    sender,
                    switch (kind) {
                        case 0 -> new Change.Admit(List.of(other));
                        case 1 -> new Change.Remove(List.of(other));
                        case 2 -> new Change.Invite(Optional.of(new LinkEndorsement(link.publicKey(), List.of())));
                        case 3 -> new Change.Join(LinkEndorsement.pass(link, CHANNEL, sender));
                        case 4 -> new Change.Leave();
                        default -> null;
                    });
            assertThat(EntryHeader.decode(header.encode())).isEqualTo(header);
            boolean allowed =
                    kind == 3 ? link.equals(standing) : members.contains(sender) && (kind > 3 || sender.equals(OWNER));
            assertThat(allows(membership, header)).isEqualTo(allowed);
            for (UserId member : members) {
                lastAsMember.put(member, sequence);
            }
            if (allowed) {
                membership = membership.after(header, sequence);
                switch (kind) {
                    case 0 -> members.add(other);
                    case 1 -> members.remove(other);
                    case 3 -> members.add(sender);
                    case 4 -> members.remove(sender);
                    default -> {}
                }
                standing = kind == 2 ? link : kind == 1 ? null : standing;
            }
            assertThat(membership.members()).isEqualTo(members);
            for (Map.Entry<UserId, Long> last : lastAsMember.entrySet()) {
                assertThat(membership.readableUpTo(last.getKey(), sequence))
                        .isEqualTo(members.contains(last.getKey()) ? sequence : last.getValue());
            }
        }
    }

    @Test
    void aChannelIsOpenedOnceByItsOwnerAndBeforeAnythingElse() {
        Change open = new Change.Open(Bytes.utf8("nonce"), List.of());
        assertThat(allows(Membership.UNOPENED, header(OWNER, null))).isFalse();
        assertThat(allows(Membership.UNOPENED, header(USERS.get(1), open))).isFalse();
        assertThat(allows(Membership.UNOPENED, header(OWNER, open))).isTrue();
        assertThat(allows(Membership.UNOPENED.after(header(OWNER, open), 1), header(OWNER, open)))
                .isFalse();
    }

    @Test
    void theLargestChannelFitsAHeaderAndOneMoreIsRefused() {
        List<UserId> others = IntStream.range(1, Limits.MEMBERS)
                .mapToObj(MembershipTest::user)
                .toList();
        EntryHeader open = EntryHeader.decode(
                header(OWNER, new Change.Open(Bytes.utf8("nonce"), others)).encode());
        assertThat(allows(Membership.UNOPENED, open)).isTrue();
        assertThatThrownBy(() -> Membership.UNOPENED
                        .after(open, 1)
                        .authorize(header(OWNER, new Change.Admit(List.of(user(-1)))), EMAIL, AUTHORITY.certificate()))
                .hasMessageContaining("at most 1000 members");
    }
}
