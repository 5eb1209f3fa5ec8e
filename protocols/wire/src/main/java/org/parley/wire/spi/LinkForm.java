package org.parley.wire.spi;

import static java.util.Objects.requireNonNull;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.parley.wire.Refusal;

/**
 * How a link is written: its fields and their checksum in base64url, behind {@code parley://WORD/} for the apps, or behind
 * {@code #WORD/} at the browser app's address. A browser sends no server what follows the {@code #}.
 */
public enum LinkForm {
    /** A {@link Link}. */
    JOIN("join"),
    /** A {@link PersonalLink}. */
    PERSONAL("me");

    private static final int MAX_TEXT = 4096;
    private static final int MAX_TRIES = 8;
    /** Each redirect that a link has passed through has encoded it once more. */
    private static final int MAX_ENCODINGS = 4;

    private static final Pattern ESCAPE = Pattern.compile("%([2-7][0-9A-Fa-f])");
    /** Proofpoint's redirects write {@code -} for {@code %} and {@code _} for {@code /}, or else {@code *} for {@code #}. */
    private static final Pattern DASHED = Pattern.compile("(?:-23|parley-3A__)(?:join|me)_");

    private final String word;
    private final Pattern start;

    LinkForm(String word) {
        this.word = word;
        this.start = Pattern.compile("(?:parley://|[#*])" + word + "/", Pattern.CASE_INSENSITIVE);
    }

    /** Whether the text has at least the start of such a link. */
    public boolean startsIn(String pasted) {
        return start.matcher(unwrapped(pasted)).find();
    }

    /** For the browser app if there is one, and else for the apps. */
    String write(Fields fields, Optional<WebUrl> web) {
        Bytes body = fields.encode();
        return web.map(url -> url + "/#").orElse("parley://") + word + "/"
                + Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(
                                Bytes.concat(List.of(body, checksum(body))).toArray());
    }

    /** The fields of the first whole link in pasted text, even if mail programs have wrapped, quoted or redirected it. */
    Fields read(String pasted) {
        String text = unwrapped(pasted);
        Matcher found = start.matcher(text);
        int tries = 0;
        while (tries < MAX_TRIES && found.find()) {
            tries++;
            Optional<Fields> fields = fieldsAt(text, found.end());
            if (fields.isPresent()) {
                return fields.get().requireVersion("link format", Link.VERSION);
            }
        }
        throw new Refusal(
                Refusal.Code.MALFORMED,
                tries > 0
                        ? "The link is cut off or mistyped. Copy all of it and try again."
                        : "That is not a Parley link. A link has #" + word + "/ in it, or starts with parley://" + word
                                + "/");
    }

    /** Mail programs wrap long lines, some with invisible characters, and quote them with ">". */
    private static String unwrapped(String pasted) {
        String text = withoutGaps(pasted);
        for (int i = 0; i < MAX_ENCODINGS; i++) {
            String decoded = percentDecoded(
                    DASHED.matcher(text).find() ? text.replace('-', '%').replace('_', '/') : text);
            if (decoded.equals(text)) {
                break;
            }
            text = withoutGaps(decoded);
        }
        return text;
    }

    private static String withoutGaps(String text) {
        StringBuilder kept = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > ' ' && c != '>' && !Character.isSpaceChar(c) && Character.getType(c) != Character.FORMAT) {
                kept.append(c);
            }
        }
        return kept.toString();
    }

    /** Only printable ASCII, since the text around a link may use {@code %} in any way. */
    private static String percentDecoded(String text) {
        StringBuilder decoded = new StringBuilder();
        Matcher escape = ESCAPE.matcher(text);
        int done = 0;
        while (escape.find()) {
            decoded.append(text, done, escape.start())
                    .append((char) Integer.parseInt(requireNonNull(escape.group(1)), 16));
            done = escape.end();
        }
        return decoded.append(text, done, text.length()).toString();
    }

    /** Other words may follow without a gap, so the link ends where its checksum fits. */
    private static Optional<Fields> fieldsAt(String text, int from) {
        int length = 0;
        while (length < MAX_TEXT && from + length < text.length() && isDigit(text.charAt(from + length))) {
            length++;
        }
        Bytes all = Bytes.of(Base64.getUrlDecoder()
                .decode(text.substring(from, from + length - (length % 4 == 1 ? 1 : 0))));
        for (int end = 1; end + Integer.BYTES <= all.length(); end++) {
            Bytes body = all.slice(0, end);
            if (checksum(body).equals(all.slice(end, end + Integer.BYTES))) {
                return Optional.of(Fields.decode(body));
            }
        }
        return Optional.empty();
    }

    private static boolean isDigit(char c) {
        return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
    }

    private static Bytes checksum(Bytes body) {
        return body.sha256().slice(0, Integer.BYTES);
    }
}
