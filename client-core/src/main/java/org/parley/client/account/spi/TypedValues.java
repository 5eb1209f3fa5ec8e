package org.parley.client.account.spi;

import java.util.Locale;
import org.parley.api.BadInputException;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Link;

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
        try {
            return Link.parse(pasted);
        } catch (Refusal e) {
            String key = pasted.toLowerCase(Locale.ROOT).contains("parley:") ? "link.damaged" : "link.foreign";
            throw new BadInputException(e.code() == Refusal.Code.MALFORMED ? Texts.get(key) : e.getMessage(), e);
        }
    }
}
