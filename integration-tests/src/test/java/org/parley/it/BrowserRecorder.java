package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.parley.client.Client;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.wire.spi.WebUrl;

/** Records what a keyholder's browser holds in the middle of two meetings, for {@link ReleasedBrowserTest}. */
@EnabledIfSystemProperty(named = "parley.record", matches = ".+", disabledReason = "it runs once for each release")
class BrowserRecorder {
    @Test
    void record(@TempDir Path folder, @TempDir Path downloads) throws IOException {
        Path out = Files.createDirectories(Release.ALL.resolve(System.getProperty("parley.record")));
        assertThat(out.resolve("browser.zip")).as("A release is recorded once.").doesNotExist();
        try (World world = new World(folder);
                Browser phone = Browser.chromium(Browser.Device.PHONE, downloads)) {
            WebUrl web = world.servers.serveWeb(0);
            Client ada = world.register("ada");
            Proposal proposal = InBrowsers.inviting(Method.availability(), "ben");
            String answered = ada.meetings().create(proposal).id();
            String ticked = ada.meetings().create(proposal).id();
            InBrowsers.giveName(
                            phone.open(InBrowsers.webLink(ada, answered))
                                    .tap(2, 4, 4)
                                    .press("Send my answer"),
                            "Ben")
                    .shows("Thank you for your answer")
                    .lacks("still adding");
            phone.open("about:blank").open(InBrowsers.webLink(ada, ticked)).tap(1, 3);
            phone.open("about:blank").open(web + "/#meeting/" + answered).shows("Thank you for your answer");
            world.servers.stopRelay();
            phone.shows("You are offline")
                    .type("Write a message", "Unsent at the upgrade\n")
                    .shows("Not sent yet");
            phone.type("Write a message", "Half a thought");
            Files.write(folder.resolve("meetings.txt"), List.of(answered, ticked));
            Files.writeString(folder.resolve("storage.json"), BrowserStorage.read(phone.open(web + "/server.json")));
        }
        ReleaseRecorder.pack(folder, out.resolve("browser.zip"));
    }
}
