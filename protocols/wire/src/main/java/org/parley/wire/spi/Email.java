package org.parley.wire.spi;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.parley.wire.Refusal;

/** An e-mail address in the one spelling that Parley compares: trimmed, in Unicode NFC and in lower case. */
public record Email(String address) {
    private static final int MAX_LENGTH = 254;
    private static final Pattern SHAPE = Pattern.compile("[^@]+@[^@]+");
    private static final Pattern FORBIDDEN = Pattern.compile("[<>,;:\"\\p{Z}\\p{Cc}\\p{Cf}\\p{Cs}]");

    public Email {
        address = Normalizer.normalize(address.trim().toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
        if (address.length() > MAX_LENGTH
                || !SHAPE.matcher(address).matches()
                || FORBIDDEN.matcher(address).find()) {
            throw new Refusal(
                    Refusal.Code.MALFORMED,
                    "That is not an e-mail address: expected the form name@example.org, in at most " + MAX_LENGTH
                            + " characters.");
        }
    }

    @Override
    public String toString() {
        return address;
    }
}
