package org.parley.client.meeting;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.parley.client.text.spi.Texts;

/**
 * Finds the addresses in text that was typed, or copied from a mail program. That is looser than a mail header: names come
 * without quotes, and a text field turns line breaks into spaces. A name without an address is refused, never dropped.
 */
final class AddressList {
    private static final Pattern TOKEN = Pattern.compile(
            "<[^<>]*+>|\"(?:[^\"\\\\]++|\\\\.)*+\"|[“„][^“”]*+[“”]|\\([^()]*+\\)|\\[[^\\[\\]]*+\\]|[^ ,;\\t\\n<(\\[]++|[^ ]");
    private static final Pattern ADDRESS = Pattern.compile("[^@ ]+@[^@ ]+");

    private final List<String> tokens = new ArrayList<>();
    private final List<String> addresses = new ArrayList<>();
    /** The words since the last address, which still need one. */
    private final StringBuilder name = new StringBuilder();

    private AddressList(String typed) {
        Matcher token = TOKEN.matcher(typed.replaceAll("\\p{Cf}", "")
                .replaceAll("[\\r\\u0085\\u2028\\u2029；]", "\n")
                .replaceAll("\\p{Z}", " ")
                .replaceAll("[，、]", ",")
                // Outlook repeats an address as a link inside its brackets.
                .replaceAll("(?i)(<[^<>]++)<mailto:[^<>]*+> *+>", "$1>"));
        while (token.find()) {
            tokens.add(token.group());
        }
        tokens.add("\n");
    }

    static List<String> parse(String typed) {
        AddressList list = new AddressList(typed);
        for (int i = 0; i < list.tokens.size(); i++) {
            list.read(i);
        }
        return list.addresses;
    }

    private void read(int index) {
        String token = tokens.get(index);
        String inner =
                token.replaceAll("^[<\"“„(\\[' ]+|[>\"“”)\\]' .。!?]+$", "").replaceFirst("(?i)^(mailto|smtp):", "");
        if (token.equals(";") || token.equals("\n")) {
            requireNoName();
        } else if (token.equals(",") || token.equals("\t")) {
            name.append(name.length() == 0 ? "" : token);
        } else if (token.matches("[.。!?]+") && name.length() == 0) {
            // The end of a sentence.
            return;
        } else if (token.startsWith("<")) {
            take(inner);
        } else if (ADDRESS.matcher(inner).matches()) {
            readAddress(token, inner, index);
        } else if (token.endsWith(":")) {
            // "To:", or the name of a group.
            Texts.require(name.indexOf(",") < 0, "account.email", name);
            name.setLength(0);
        } else if (!token.startsWith("(") && !isBesideAddress(index)) {
            name.append(' ').append(token.matches("[\"“„].*") ? token.replace(',', ' ') : token);
        }
    }

    private void readAddress(String token, String address, int index) {
        if (tokens.get(index + 1).matches("<.*|\\[mailto:.*")) {
            // A contact without a name is shown by its address, twice.
            return;
        } else if (!token.matches("[(\\[].*") && !name.toString().matches(".*[\\t\"”“]")) {
            // "ben smith@example.org" is more likely a slip than a name and its address.
            requireNoName();
        }
        take(address);
    }

    /** In rows copied from a spreadsheet, the cells behind an address describe its owner. */
    private boolean isBesideAddress(int index) {
        int start = index;
        while (start > 0 && !tokens.get(start - 1).equals("\n")) {
            start--;
        }
        List<String> before = tokens.subList(start, index);
        return before.size() > 1
                && before.get(1).equals("\t")
                && ADDRESS.matcher(before.get(0)).matches();
    }

    /** "Doe, Jane" is one person, but "Ben Example, Jane Doe" and "ben.example.org, Jane" lack an address. */
    private void take(String address) {
        String[] parts = name.toString().split(",", -1);
        String first = parts[0].trim();
        boolean twoNames = parts.length > 1
                && first.contains(" ")
                && parts[1].trim().matches("\\S{2,} \\p{L}{2,}.*")
                && Stream.of(first.toLowerCase(Locale.ROOT).split(" ", -1))
                        .noneMatch(word -> word.length() > 2
                                && address.toLowerCase(Locale.ROOT).contains(word));
        Texts.require(
                !twoNames
                        && !(parts.length > 1
                                && (first.matches(".*(@|\\w\\.\\w\\w).*")
                                        || parts[parts.length - 1].trim().isEmpty())),
                "account.email",
                first);
        addresses.add(address);
        name.setLength(0);
    }

    private void requireNoName() {
        Texts.require(name.length() == 0, "account.email", name.toString().replaceAll("^ |[,\\t]+$", ""));
    }
}
