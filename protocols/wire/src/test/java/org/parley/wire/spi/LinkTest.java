package org.parley.wire.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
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

    @Property(seed = "3", tries = 500)
    void eitherFormIsFoundBehindAnyRedirect(@ForAll long seed) {
        Random random = new Random(seed);
        Link link = link(random);
        PersonalLink personal = new PersonalLink(
                link.keyserver(),
                link.authority(),
                new Email("zoë@example.org"),
                "Zoë",
                bytes(random, 32),
                bytes(random, 32));
        Optional<WebUrl> web =
                Optional.of(WebUrl.parse("https://example.org/club")).filter(any -> random.nextBoolean());
        UnaryOperator<String> encoded = text -> URLEncoder.encode(text, UTF_8);
        UnaryOperator<String> redirect = List.<UnaryOperator<String>>of(
                        text -> "100% sure, see #join/ or #me/: " + text + "Thanks",
                        text -> text.replace("#", "%23"),
                        text -> "https://scanner.example/?url=" + encoded.apply(text) + "&data=05%7C02",
                        text -> "https://one.example/?q="
                                + encoded.apply("https://two.example/?u=" + encoded.apply(text)),
                        text -> "https://scanner.example/v2/url?u="
                                + encoded.apply(text)
                                        .replace("-", "%2D")
                                        .replace("_", "%5F")
                                        .replace("%2F", "_")
                                        .replace('%', '-')
                                + "&d=Dw",
                        text -> "https://scanner.example/v3/__" + text.replace('#', '*') + "__;Iw!!")
                .get(random.nextInt(6));
        String width = "(.{" + (1 + random.nextInt(300)) + "})";

        assertThat(Link.parse(redirect.apply(web.map(link::textAt).orElseGet(link::text))
                        .replaceAll(width, "$1\r\n> ")))
                .isEqualTo(link);
        assertThat(PersonalLink.parse(redirect.apply(personal.text(web)).replaceAll(width, "$1\r\n> ")))
                .isEqualTo(personal);
    }

    @Test
    void aWebAddressHasOneSpellingAndNeedsHttpsOffLoopback() {
        assertThat(WebUrl.parse(" HTTPS://Example.org:443/Club// ")).hasToString("https://example.org/Club");
        assertThat(WebUrl.parse("http://[::1]:7422/").origin()).isEqualTo("http://[::1]:7422");
        for (String bad : List.of(
                "example.org",
                "http://example.org",
                "https://a@example.org",
                "https://example.org/?a",
                "https://example.org/#",
                "https://example.org/../a",
                "https://bücher.example",
                "https://a;b")) {
            assertThatThrownBy(() -> WebUrl.parse(bad)).hasMessageContaining("written like https://");
        }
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
