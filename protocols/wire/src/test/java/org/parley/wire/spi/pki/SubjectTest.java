package org.parley.wire.spi.pki;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;

class SubjectTest {
    private static final Authority AUTHORITY = Authority.create(Instant.EPOCH);
    private static final TlsKey KEYS = TlsKey.generate();
    private static final List<String> PIECES = List.of(
            "Ada",
            " ",
            ",OU=relay",
            "+UID=eve@example.org",
            "#0c03",
            "\\",
            "\"",
            "=",
            ";",
            "<b>",
            "'",
            "Zoë",
            "e\u0301",
            "李",
            "😀",
            "עדה");

    private static Person person(String address, String name) {
        return Person.of(new Email(address), name, KEYS.publicKey(), Bytes.random(32), Bytes.random(32));
    }

    private static void assertSurvivesCertification(Person person) {
        SigningRequest request = SigningRequest.parse(SigningRequest.create(Subject.user(person), KEYS));
        Bytes issued =
                AUTHORITY.issue(request.subject(), request.key(), Instant.EPOCH).encoded();
        assertThat(Certificate.parse(issued)
                        .issuedBy(AUTHORITY.certificate(), Role.USER)
                        .person())
                .isEqualTo(person);
    }

    @Property(seed = "1", tries = 100)
    void anAwkwardNameStaysANameThroughRequestAndCertificate(@ForAll long seed) {
        String name =
                new Random(seed).ints(3, 0, PIECES.size()).mapToObj(PIECES::get).collect(joining()) + ".";
        assertSurvivesCertification(person("ada@example.org", name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"#ada+x=y@example.org", "o'hara\\@example.org", "Zoë@bücher.example", "李@example.org"})
    void anAwkwardAddressDoesToo(String address) {
        assertSurvivesCertification(person(address, "李".repeat(64)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "  ", "Ada\nBob", "A\u001b[31mda", "Ada\u0085Bob", "Ada\ud83d"})
    void anEmptyNameOrOneThatIsNotPlainTextIsRefused(String name) {
        assertThatThrownBy(() -> person("ada@example.org", name)).hasMessageContaining("A name must have");
    }

    @Property(seed = "2", tries = 200)
    void aDamagedRequestIsRefusedOrSaysTheSame(@ForAll long seed) {
        Random random = new Random(seed);
        Subject subject = Subject.user(person("ada@example.org", "Ada"));
        byte[] request = SigningRequest.create(subject, KEYS).toArray();
        request[random.nextInt(request.length)] ^= (byte) (1 << random.nextInt(8));
        try {
            assertThat(SigningRequest.parse(Bytes.of(request)).subject()).isEqualTo(subject);
        } catch (Refusal e) {
            assertThat(e.code()).isEqualTo(Refusal.Code.MALFORMED);
        }
    }

    @Test
    void deeplyNestedDerIsRefused() {
        Bytes nested = Bytes.fromHex("3080".repeat(2000));
        assertThatThrownBy(() -> SigningRequest.parse(nested)).isInstanceOf(Refusal.class);
        assertThatThrownBy(() -> Certificate.parse(nested)).isInstanceOf(Refusal.class);
    }
}
