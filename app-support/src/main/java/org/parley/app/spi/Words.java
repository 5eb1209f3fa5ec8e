package org.parley.app.spi;

import static org.parley.app.spi.Words.tr;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import org.parley.api.BadInputException;
import org.parley.client.account.Contact;
import org.parley.client.account.spi.RefusalTexts;
import org.parley.client.chat.Chat;
import org.parley.client.friends.Friend;
import org.parley.client.text.spi.Catalogue;
import org.parley.client.vault.DamagedVaultException;
import org.parley.wire.Refusal;

/** The apps' sentences in the user's language. The keys follow the apps' screens, and may change with them. */
public final class Words {
    private static final Catalogue SENTENCES = new Catalogue("/org/parley/app/spi/words");

    private Words() {}

    public static String tr(String key, Object... arguments) {
        return SENTENCES.get(Locale.getDefault(), key, arguments);
    }

    /** The sentence whose key is the prefix and the constant's name. */
    public static String of(String prefix, Enum<?> constant) {
        return tr(prefix + "." + constant.name().toLowerCase(Locale.ROOT));
    }

    /** A few names in a row, and how many more there are. */
    public static String few(List<String> names) {
        return names.size() <= 5
                ? String.join(", ", names)
                : tr("and.more", String.join(", ", names.subList(0, 4)), names.size() - 4);
    }

    /** What a list says below a friend's name. */
    public static String status(Friend friend) {
        if (friend.keyChanged()) {
            return tr("friend.changed");
        }
        return friend.status() == Friend.Status.FRIEND
                ? tr(friend.online() ? "friend.online" : "friend.offline")
                : of("friend", friend.status());
    }

    /** What a list says below a chat's title. */
    public static String status(Chat chat) {
        return chat.unread() > 0
                ? tr("chat.unread", chat.unread())
                : chat.lastLine().map(Dates::moment).orElseGet(() -> of("chat", chat.kind()));
    }

    /** Someone's address, with a remark if nobody has confirmed it. */
    public static String address(Contact contact) {
        return contact.email() + (contact.confirmed() ? "" : " (" + tr("unconfirmed") + ")");
    }

    public static String explain(RuntimeException failure) {
        if (AppModel.isRevocation(failure)) {
            return tr("error.revoked") + " " + tr("error.revoked.next");
        } else if (failure instanceof Refusal refusal) {
            return isOffline(refusal) ? tr("error.offline") : RefusalTexts.of(refusal);
        } else if (failure instanceof BadInputException
                && failure.getCause() instanceof Refusal refusal
                && refusal.getMessage().equals(failure.getMessage())) {
            return RefusalTexts.of(refusal);
        } else if (failure instanceof BadInputException || failure instanceof DamagedVaultException) {
            return String.valueOf(failure.getMessage());
        } else if (failure instanceof UncheckedIOException) {
            return tr("error.file", String.valueOf(failure.getMessage()));
        }
        return tr("error.unexpected", failure);
    }

    /** What a banner says while the client is not in step with its server. */
    public static String trouble(RuntimeException failure) {
        return failure instanceof Refusal refusal && isOffline(refusal) ? tr("offline") : explain(failure);
    }

    /** A server that gives a reason has been reached. */
    private static boolean isOffline(Refusal refusal) {
        return refusal.isTemporary() && !refusal.reason().isPresent();
    }
}
