package org.parley.wire.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LinkTest {
    private static Link link(Random random) {
        Optional<Link.Ticket> ticket = Optional.of(new Link.Ticket(new ChannelId(bytes(random, 16)), bytes(random, 32)))
                .filter(any -> random.nextBoolean());
        List<Address> relays = List.of(new Address("2001:db8::1", 1), new Address("192.0.2.1", 65_535))
                .subList(0, random.nextInt(3));
        return new Link(
                new Address("parley.example.org", 1 + random.nextInt(65_535)),
                relays,
                bytes(random, 32),
                bytes(random, 16),
                ticket);
    }

    private static Bytes bytes(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return Bytes.of(bytes);
    }

    @Property(seed = "1", tries = 500)
    void aLinkIsFoundHoweverMailWrapsAndQuotesIt(@ForAll long seed) {
        Random random = new Random(seed);
        Link link = link(random);
        String lineBreak = List.of("\n", "\r\n", "\n> ", "\r\n>> ", " ", "\n\t", "\u00a0", "\u200b", "\u00ad\n")
                .get(random.nextInt(9));
        String wrapped = link.text().replaceAll("(.{" + (1 + random.nextInt(78)) + "})", "$1" + lineBreak);
        String end =
                List.of("", ".", ">", "\"", ")", "\nSee you there", " and then").get(random.nextInt(7));
        assertThat(Link.parse("Join us: <" + wrapped + end)).isEqualTo(link);
    }

    @Property(seed = "2", tries = 500)
    void aLinkThatIsCutOffOrMistypedIsRefusedWithoutBeingQuoted(@ForAll long seed) {
        Random random = new Random(seed);
        String text = link(random).text();
        int prefix = "parley://join/".length();
        int at = prefix + random.nextInt(text.length() - prefix - 1);
        String mistyped = text.substring(0, at) + (text.charAt(at) == 'A' ? 'B' : 'A') + text.substring(at + 1);
        for (String damaged : List.of(text.substring(0, at + 1), mistyped)) {
            assertThatThrownBy(() -> Link.parse(damaged))
                    .hasMessage("The link is cut off or mistyped. Copy all of it and try again.");
        }
    }

    @Test
    void otherTextAndOtherVersionsAreRefusedByName() {
        assertThatThrownBy(() -> Link.parse("https://example.org")).hasMessageContaining("not a Parley link");
        Bytes body = Fields.version(2).encode();
        String text = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(
                        Bytes.concat(List.of(body, body.sha256().slice(0, 4))).toArray());
        assertThatThrownBy(() -> Link.parse("parley://join/" + text)).hasMessageContaining("link format version 2");
    }
}
