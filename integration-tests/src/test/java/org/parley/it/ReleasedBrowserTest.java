package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.parley.client.Client;
import org.parley.client.chat.ChatLine;
import org.parley.wire.spi.WebUrl;

/** Today's page opens what each release's page has left in a browser. */
class ReleasedBrowserTest {
    static List<Release> withBrowser() throws IOException {
        return Release.all().stream()
                .filter(release -> Files.exists(release.folder().resolve("browser.zip")))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("withBrowser")
    void theAccountItsKeyAndAllThatWasUnsentAreStillThere(
            Release release, @TempDir Path folder, @TempDir Path downloads) throws IOException {
        release.unpack("browser.zip", "", folder);
        List<String> ids = Files.readAllLines(folder.resolve("meetings.txt"));
        try (World world = new World(folder);
                Browser phone = Browser.chromium(Browser.Device.PHONE, downloads)) {
            WebUrl web = world.servers.serveWeb(0);
            BrowserStorage.write(phone.open(web + "/server.json"), Files.readString(folder.resolve("storage.json")));
            Client ada = world.open("ada");
            ada.account().follow(world.servers.link().text());

            phone.open(web + "/#meeting/" + ids.get(1)).showsMarks("YES", "NO", "YES", "NO");
            phone.open(web + "/#meeting/" + ids.get(0))
                    .shows("Thank you for your answer", "Unsent at the upgrade")
                    .lacks("Not sent yet");
            assertThat(phone.valueOf("Write a message")).isEqualTo("Half a thought");
            InBrowsers.sayYes(ada, ids.get(0), 2, 4);
            phone.shows("The time is set", "Thursday, 1 March 2091", "14:00 – 15:00");
            assertThat(ada.chats().history(ids.get(0))).map(ChatLine::text).containsExactly("Unsent at the upgrade");
        }
    }
}
