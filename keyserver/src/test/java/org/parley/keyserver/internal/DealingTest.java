package org.parley.keyserver.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.parley.wire.Refusal.Code.FORBIDDEN;
import static org.parley.wire.Refusal.Code.MALFORMED;
import static org.parley.wire.Refusal.Code.NOT_FOUND;
import static org.parley.wire.Refusal.Code.TOO_FAST;
import static org.parley.wire.Refusal.Code.TOO_LARGE;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.KeyShare;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.PrivateFiles;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.KeyserverRequest.GetShare;

class DealingTest extends KeyserverFixture {
    private final ChannelId channel = new ChannelId(Bytes.random(ChannelId.LENGTH));
    private final Numbered numbered = new Numbered();

    private List<Member> members;

    @BeforeEach
    void register() {
        members = List.of(new Member("ada"), new Member("bob"), new Member("cy"));
    }

    private GetShare request(String run, String system, int bits, int party) {
        return new GetShare(
                channel, run, system, bits, 2, members.stream().map(Member::id).toList(), party);
    }

    private Bytes fetch(GetShare request) {
        Member owner = members.get(request.party() - 1);
        return owner.keys
                .sealingKey()
                .open(request.dealId(), owner.call(request))
                .map(tagged -> tagged.slice(GetShare.TAG_BYTES, tagged.length()))
                .orElseThrow();
    }

    private String numberedKey(String run, int party) {
        return asText(fetch(request(run, "numbered", Numbered.BITS, party)));
    }

    private void awaitPool(int size) {
        await().until(() -> PrivateFiles.list(data.resolve("pool/numbered-2")).stream()
                        .filter(file -> !file.toString().endsWith(PrivateFiles.UNFINISHED))
                        .count()
                == size);
    }

    @ParameterizedTest
    @CsvSource({"elgamal,256", "paillier,1024"})
    void sharesFetchedAcrossARestartDecryptTogether(String name, int bits) {
        restart(settings(0, true), Cryptosystems.all());
        Cryptosystem system = Cryptosystems.named(name);
        KeyShare first = system.readShare(fetch(request("run", name, bits, 1)).toArray());
        restart();
        KeyShare third = system.readShare(fetch(request("run", name, bits, 3)).toArray());
        List<BigInteger> numbers = List.of(BigInteger.valueOf(42));
        List<Ciphertext> secret = first.key().encrypt(numbers);
        List<Ciphertext> received = List.of(third.key().decode(first.key().encode(secret.get(0))));
        assertThat(first.decrypt(secret, Map.of(1, first.decryptionShare(secret), 3, third.decryptionShare(received))))
                .isEqualTo(first.key().plaintexts(numbers));
    }

    @Test
    void aShareGoesOnlyToItsOwnerAndIsStoredOnlySealed() throws IOException {
        GetShare adas = request("run", "elgamal", 256, 1);
        Bytes sealed = members.get(0).call(adas);
        assertRefused(() -> members.get(1).call(adas), FORBIDDEN, "another party's");
        assertRefused(() -> new Member("eve").call(adas), FORBIDDEN, "another party's");
        assertThat(members.get(1).keys.sealingKey().open(adas.dealId(), sealed)).isEmpty();
        assertThat(everythingOnDisk()).contains(asText(sealed)).doesNotContain(asText(fetch(adas)));
    }

    @Test
    void requestsAtTheSameMomentGetOneKeyAndAnotherRunAnother() {
        restart(settings(0, false), List.of(numbered));
        List<CompletableFuture<String>> keys = IntStream.range(0, 12)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> numberedKey("run", 1 + i % 3), task -> new Thread(task).start()))
                .toList();
        assertThat(keys.stream().map(CompletableFuture::join)).containsOnly("prepared key <1>");
        assertThat(numbered.dealt).hasValue(1);
        assertThat(numberedKey("rerun", 1)).isEqualTo("prepared key <2>");
    }

    @Test
    void aDeletedMemberDoesNotHoldUpTheOthersButAStrangerDoes() {
        restart(settings(0, false), List.of(numbered));
        members.get(2).call(new KeyserverRequest.DeleteAccount());
        assertThat(numberedKey("run", 1)).isEqualTo(numberedKey("run", 2));
        assertRefused(() -> numberedKey("run", 3), Refusal.Code.REVOKED, "deleted");
        List<UserId> roster = List.of(members.get(0).id(), new UserId(Bytes.random(UserId.LENGTH)));
        assertRefused(
                () -> fetch(new GetShare(channel, "run", "numbered", Numbered.BITS, 2, roster, 1)),
                NOT_FOUND,
                "not registered");
        assertThat(numbered.prepared).hasValue(1);
    }

    @Test
    void termsThatAreNotOnOfferAreRefusedWithThoseThatAre() {
        assertRefused(() -> fetch(request("run", "rot13", 256, 1)), NOT_FOUND, "elgamal, paillier");
        assertRefused(() -> fetch(request("run", "paillier", 65_536, 1)), MALFORMED, "2048");
        assertRefused(() -> fetch(request("run", "paillier", 1024, 1)), FORBIDDEN, "insecure");
        List<UserId> crowd = Stream.concat(
                        Stream.of(members.get(0).id()),
                        Stream.generate(() -> new UserId(Bytes.random(UserId.LENGTH)))
                                .limit(KeyDealer.SLOW_PARTIES))
                .toList();
        assertRefused(
                () -> fetch(new GetShare(channel, "run", "paillier", 2048, 2, crowd, 1)), TOO_LARGE, "at most 100");
    }

    @Test
    void anAccountHasABoundedNumberOfKeysInTheMaking() {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        numbered.whileDealing = released::join;
        restart(settings(0, false), List.of(numbered));
        CompletableFuture<?>[] calls = IntStream.rangeClosed(0, KeyDealer.DEALS_PER_ACCOUNT)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> numberedKey("run" + i, 1), task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new);
        Throwable first = CompletableFuture.anyOf(calls)
                .handle((key, failure) -> failure.getCause())
                .join();
        released.complete(true);
        assertThat(((Refusal) first).code()).isEqualTo(TOO_FAST);
        await().until(() -> numbered.dealt.get() == KeyDealer.DEALS_PER_ACCOUNT);
    }

    @Test
    void thePoolOutlivesARestartAndNothingInItIsDealtTwice() throws IOException {
        restart(settings(3, false), List.of(numbered));
        awaitPool(3);
        assertThat(data.resolve("pool/numbered-1")).doesNotExist();
        List<String> keys = new ArrayList<>();
        for (int i = 1; i <= 3; i++) {
            restart(settings(0, false), List.of(numbered));
            keys.add(numberedKey("run" + i, 1));
            assertThat(everythingOnDisk()).doesNotContain(keys);
        }
        assertThat(keys).containsExactlyInAnyOrder("prepared key <1>", "prepared key <2>", "prepared key <3>");
        assertThat(numberedKey("run4", 1)).isEqualTo("prepared key <4>");
    }

    @Test
    void thePoolIsRefilledAndAKeyWhoseDealFailedIsNotUsedAgain() {
        restart(settings(1, false), List.of(numbered));
        awaitPool(1);
        numbered.whileDealing = () -> {
            throw new CancellationException();
        };
        assertRefused(() -> numberedKey("run", 1), Refusal.Code.UNAVAILABLE, "stopping");
        numbered.whileDealing = () -> {};
        awaitPool(1);
        assertThat(numberedKey("run", 1)).isEqualTo("prepared key <2>");
    }

    @Test
    void aDamagedPoolFileIsDiscarded() throws IOException {
        restart(settings(1, false), List.of(numbered));
        awaitPool(1);
        restart(settings(0, false), List.of(numbered));
        Path file = PrivateFiles.list(data.resolve("pool/numbered-2")).get(0);
        Files.writeString(
                file,
                Files.readString(file, StandardCharsets.ISO_8859_1).replace("<1>", "<9>"),
                StandardCharsets.ISO_8859_1);
        assertThat(numberedKey("run", 1)).isEqualTo("prepared key <2>");
        assertThat(file).doesNotExist();
    }
}
