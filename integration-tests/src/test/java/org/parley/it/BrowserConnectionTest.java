package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.client.meeting.Method;
import org.parley.it.Browser.Device;
import org.parley.server.spi.Proxies;
import org.parley.server.spi.WebListener;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.PersonalLink;
import org.parley.wire.spi.WebUrl;

/** What goes over the wire between a browser and its server, and what happens when nothing does. */
class BrowserConnectionTest extends InBrowsers {
    private Forwarder router;

    @Override
    WebUrl serve() throws IOException {
        int port = Processes.freePort();
        router = world.track(new Forwarder(0, port));
        router.record();
        return world.servers
                .serveWeb(new WebListener.Settings(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), port),
                        Optional.of(WebUrl.parse("http://127.0.0.1:" + router.port())),
                        Proxies.NONE))
                .orElseThrow();
    }

    @Test
    void aLostConnectionLosesNoTicksAndNoRequestHoldsASecret() throws IOException {
        Client ada = online(world.register("ada"));
        String id =
                ada.meetings().create(inviting(Method.availability(), "ben")).id();
        String link = webLink(ada, id);
        Browser phone = chromium(Device.PHONE).open(link).tap(1);

        world.servers.stopRelay();
        router.cut();
        giveName(phone.tap(4).press("Send my answer"), "Ben").shows("cannot be reached");
        world.servers.startRelay();
        phone.reload()
                .showsMarks("YES", "NO", "NO", "YES")
                .press("Send my answer")
                .shows("Thank you for your answer")
                .lacks("still adding");

        world.servers.stopRelay();
        phone.shows("You are offline")
                .press("Change my answer")
                .tap(4, 4, 2)
                .press("Send my answer")
                .shows("saved on this device");
        phone.type("Write a message", "Bringing quince\n")
                .shows("Not sent yet")
                .check("offline")
                .reload()
                .shows("saved on this device", "Bringing quince");
        world.servers.startRelay();
        phone.lacks("saved on this device").lacks("Not sent yet").lacks("still adding");
        sayYes(ada, id, 2, 4);
        phone.shows("The time is set", "Thursday, 1 March 2091", "14:00 – 15:00");

        String personal = phone.press("Account").press("Show my personal link").valueOf("Link");
        phone.open(personal).press("Yes, that is me").shows("Quarterly zymurgy");
        List<String> secrets = List.of(
                "zymurgy",
                "mugwort",
                "quince",
                "2091",
                link.substring(link.length() - 30),
                personal.substring(personal.length() - 30),
                latin1(Link.parse(link).ticket().orElseThrow().seed().toArray()),
                latin1(PersonalLink.parse(personal).seed().toArray()),
                latin1(PersonalLink.parse(personal).tlsSecret().toArray()));
        String sent =
                router.recorded().stream().map(BrowserConnectionTest::unmasked).collect(Collectors.joining());
        assertThat(sent)
                .contains("GET /client.wasm", "ben@example.org", "append")
                .doesNotContain("Referer:", "Cookie:");
        assertThat(secrets.stream().filter(sent::contains)).isEmpty();
        World.assertNowhere(
                world.folder.resolve("servers"),
                secrets.stream().filter(secret -> secret.length() > 4).toList());
        assertThat(phone.driver
                        .executeScript("return navigation.entries().map(entry => entry.url).join()")
                        .toString())
                .contains("#meeting/")
                .doesNotContain("#join/", "#me/");
    }

    /** A connection's requests, with the mask taken off each WebSocket frame (RFC 6455, 5.2). */
    private static String unmasked(byte[] stream) {
        String text = latin1(stream);
        int upgrade = text.indexOf("Upgrade: websocket");
        if (upgrade < 0) {
            return text;
        }
        ByteBuffer frames = ByteBuffer.wrap(stream).position(text.indexOf("\r\n\r\n", upgrade) + 4);
        StringBuilder plain = new StringBuilder(text.substring(0, frames.position()));
        while (frames.remaining() >= 6) {
            int length = frames.getShort() & 127;
            length = length == 126 ? frames.getChar() : length == 127 ? (int) frames.getLong() : length;
            byte[] mask = new byte[4];
            frames.get(mask);
            for (int i = 0; i < length && frames.hasRemaining(); i++) {
                plain.append((char) ((frames.get() ^ mask[i % 4]) & 255));
            }
        }
        return plain.toString();
    }

    private static String latin1(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }
}
