package org.parley.client.account.spi;

import java.util.function.Function;
import org.parley.api.BadInputException;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.LinkForm;
import org.parley.wire.spi.PersonalLink;

/** Reads addresses and links as users type or paste them. Each refusal is a {@link BadInputException}. */
public final class TypedValues {
    private TypedValues() {}

    public static Email email(String typed) {
        try {
            return new Email(typed);
        } catch (Refusal e) {
            throw new BadInputException(Texts.get("account.email", typed), e);
        }
    }

    public static Link link(String pasted) {
        Texts.require(!isPersonalLink(pasted), "link.is-personal");
        return read(LinkForm.JOIN, pasted, Link::parse, "link.foreign");
    }

    public static PersonalLink personalLink(String pasted) {
        Texts.require(LinkForm.PERSONAL.startsIn(pasted) || !LinkForm.JOIN.startsIn(pasted), "link.not-personal");
        return read(LinkForm.PERSONAL, pasted, PersonalLink::parse, "link.personal.foreign");
    }

    /** Whether the text has a personal link, whole or not, and no link to join by. */
    public static boolean isPersonalLink(String pasted) {
        return LinkForm.PERSONAL.startsIn(pasted) && !LinkForm.JOIN.startsIn(pasted);
    }

    private static <T> T read(LinkForm form, String pasted, Function<String, T> parser, String keyIfNone) {
        try {
            return parser.apply(pasted);
        } catch (Refusal e) {
            String key = form.startsIn(pasted) ? "link.damaged" : keyIfNone;
            throw new BadInputException(e.code() == Refusal.Code.MALFORMED ? Texts.get(key) : e.getMessage(), e);
        }
    }
}
