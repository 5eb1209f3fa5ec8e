package org.parley.web.internal.requests;

import static org.parley.app.spi.Words.tr;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.parley.api.BadInputException;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.Account;
import org.parley.client.account.PastedLink;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.NoPreviewException;
import org.parley.client.text.spi.Texts;
import org.parley.web.internal.platform.Operation;
import org.parley.web.internal.screens.QrPath;
import org.parley.web.internal.screens.Screens;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Fields;

/** What the page asks for about links and the user's account. */
public record AccountRequests(BrowserAccount account, Screens screens) {
    public Map<String, Operation> operations() {
        Map<String, Operation> all = new HashMap<>();
        all.put("link.open", this::open);
        all.put("link.register", Operation.of(this::register));
        all.put(
                "link.join",
                Operation.of(arguments ->
                        screens.noteJoined(account.client().meetings().join(arguments.text("link")))));
        all.put(
                "link.restore",
                Operation.of(arguments ->
                        account.adopt(Client.restore(settingsFor(arguments.text("link")), arguments.text("link")))));
        all.put("account.link", arguments -> QrPath.of(mine().personalLink()));
        all.put("account.kept", Operation.of(arguments -> account.client().noteBackupSaved()));
        all.put(
                "account.check",
                arguments -> new Fields().put("mail", mine().check().name()));
        all.put("account.rename", Operation.of(arguments -> mine().rename(arguments.text("name"))));
        all.put("account.code", Operation.of(arguments -> mine().requestCode()));
        all.put("account.confirm", Operation.of(arguments -> mine().confirm(arguments.text("code"))));
        all.put("account.mail", Operation.of(arguments -> mine().wantMail(arguments.flag("wanted"))));
        all.put("account.erase", Operation.of(arguments -> account.erase()));
        all.put("account.delete", Operation.of(this::delete));
        return all;
    }

    private Account mine() {
        return account.client().account();
    }

    /** Says what a link is. It joins nothing and restores nothing, since opening a link is no consent to either. */
    private Fields open(Fields arguments) {
        String text = arguments.text("link");
        PastedLink link = PastedLink.in(text);
        ClientSettings settings = settingsFor(text);
        Fields opened = new Fields()
                .put("kind", link.kind().name().toLowerCase(Locale.ROOT))
                .putIfPresent("email", link.email(), email -> email);
        link.meetingId().ifPresent(id -> {
            boolean joined = account.find().filter(client -> isIn(client, id)).isPresent();
            opened.put("id", id).put("joined", joined);
            if (!joined) {
                try {
                    screens.add(Client.preview(settings, text));
                } catch (NoPreviewException e) {
                    // The page offers to join first.
                }
            }
        });
        return opened;
    }

    /** An invitee with an account is put into the meeting by its organiser, so it may be news. */
    private static boolean isIn(Client client, String id) {
        Predicate<Client> knows = known -> known.meetings().list().stream()
                .anyMatch(meeting -> meeting.id().equals(id) && meeting.state() != Meeting.State.DROPPED);
        if (!knows.test(client)) {
            try {
                client.refresh();
            } catch (Refusal e) {
                // An account that has ended can still see the terms, and the preview reports a server that is away.
            }
        }
        return knows.test(client);
    }

    private void register(Fields arguments) {
        String link = arguments.text("link");
        if (link.isEmpty()) {
            throw new BadInputException(tr("web.welcome.closed"));
        }
        ClientSettings settings = settingsFor(link);
        String name = arguments.text("name");
        String email = arguments.text("email");
        Optional<String> code = arguments.optional("code", Fields::text);
        if (arguments.flag("replacing")) {
            account.adopt(Client.replaceAccount(settings, link, name, email, code));
        } else {
            account.adopt(
                    code.isPresent()
                            ? Client.register(settings, link, name, email, code.get())
                            : Client.register(settings, link, name, email));
        }
    }

    private void delete(Fields arguments) {
        String email = mine().me().email();
        if (!arguments.text("email").trim().equalsIgnoreCase(email)) {
            throw new BadInputException(tr("delete.mismatch", email));
        }
        account.client().deleteAccount();
        account.erase();
    }

    private ClientSettings settingsFor(String text) {
        PastedLink link = PastedLink.in(text);
        Texts.require(link.kind() != PastedLink.Kind.RUN, "run.elsewhere");
        try {
            account.turnTo(link.installation(), Address.parse(link.server()));
        } catch (Refusal e) {
            throw e.code() == Refusal.Code.UNTRUSTED
                    ? new BadInputException(tr("web.link.foreign", link.server()) + " (" + e.getMessage() + ")", e)
                    : e;
        }
        return account.settings(link.installation());
    }
}
