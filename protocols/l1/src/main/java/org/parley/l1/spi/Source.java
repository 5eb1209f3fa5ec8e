package org.parley.l1.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.parley.api.BadInputException;
import org.parley.crypto.spi.Hash;
import org.parley.l1.internal.syntax.Position;
import org.parley.l1.internal.syntax.SourceToken;
import org.parley.l1.internal.syntax.StatementParser;
import org.parley.l1.internal.syntax.Stmt;

/** A parsed program, with the text of all its files. */
public final class Source {
    private static final int MAX_CHARACTERS = 1_000_000;
    private static final int MAX_INCLUDE_DEPTH = 20;
    private static final String FORMAT = "l1 1";
    private static final Pattern FILE_HEADING = Pattern.compile("([0-9]{1,7}) ([^\\n]+)\\n");

    private final Map<String, String> files;
    private final List<Stmt> statements;
    private final TreeMap<Integer, Position> players;

    private Source(Loader loader, List<Stmt> statements) {
        this.files = loader.files;
        this.players = loader.players;
        this.statements = statements;
    }

    /**
     * Parses a program and what it includes.
     *
     * @param reader gives a file's text by its path below the main file's folder, or throws an
     *     {@link IllegalArgumentException} that says why not
     */
    public static Source read(String name, String text, UnaryOperator<String> reader) {
        Loader loader = new Loader(reader);
        return new Source(loader, loader.parse(name.replaceAll("[\\p{Cc}/]", "_"), text));
    }

    /** Parses what {@link #bundle} wrote. */
    public static Source fromBundle(String bundle) {
        Map<String, String> files = unbundle(bundle);
        String main = files.keySet().iterator().next();
        Source source = read(
                main,
                requireNonNull(files.get(main)),
                path -> Optional.ofNullable(files.get(path))
                        .orElseThrow(() -> new IllegalArgumentException("it was not sent along")));
        if (!source.bundle().equals(bundle)) {
            throw damaged();
        }
        return source;
    }

    /** The digest of a bundle: SHA-256 of all its text and names, but for the main file's name. */
    public static String digest(String bundle) {
        Map<String, String> files = unbundle(bundle);
        String main = files.keySet().iterator().next();
        Hash hash = new Hash("l1/source");
        files.forEach((name, text) ->
                hash.add((name.equals(main) ? "" : name).getBytes(UTF_8)).add(text.getBytes(UTF_8)));
        return HexFormat.of().formatHex(hash.finish());
    }

    /** A bundle's files by name, the main one first. */
    public static Map<String, String> unbundle(String bundle) {
        Map<String, String> files = new LinkedHashMap<>();
        Matcher heading = FILE_HEADING.matcher(bundle);
        for (int at = FORMAT.length() + 1; at < bundle.length(); ) {
            if (!heading.region(at, bundle.length()).lookingAt()) {
                throw damaged();
            }
            at = heading.end() + Integer.parseInt(heading.group(1));
            if (at > bundle.length() || files.put(heading.group(2), bundle.substring(heading.end(), at)) != null) {
                throw damaged();
            }
        }
        if (!bundle.startsWith(FORMAT + "\n") || files.isEmpty()) {
            throw damaged();
        }
        return files;
    }

    private static BadInputException damaged() {
        return new BadInputException("The program is not as `parley l1 start` of this release sends one.");
    }

    /** All files as one text: the format's name, and each file behind a line with its length and name. */
    public String bundle() {
        StringBuilder bundle = new StringBuilder(FORMAT + "\n");
        files.forEach(
                (name, text) -> bundle.append(text.length() + " " + name + "\n").append(text));
        return bundle.toString();
    }

    public String name() {
        return files.keySet().iterator().next();
    }

    public List<Stmt> statements() {
        return statements;
    }

    /** The highest player who has code of their own, and at least 2. */
    public int leastPlayers() {
        return players.isEmpty() ? 2 : Math.max(2, players.lastKey());
    }

    /** Refuses a number of players that leaves someone's code out. */
    public void checkPlayers(int count) {
        Map.Entry<Integer, Position> absent = players.higherEntry(count);
        if (absent != null) {
            throw absent.getValue()
                    .error("this is code for player " + absent.getKey() + ", but there are " + count + " players");
        }
    }

    /** What the parsers of one program's files share. */
    public static final class Loader {
        private final UnaryOperator<String> reader;
        private final Map<String, String> files = new LinkedHashMap<>();
        private final TreeMap<Integer, Position> players = new TreeMap<>();
        private final List<String> open = new ArrayList<>();
        private long characters;
        private int sites;

        private Loader(UnaryOperator<String> reader) {
            this.reader = reader;
        }

        public int nextSite() {
            return ++sites;
        }

        public void sawPlayer(int player, Position at) {
            players.putIfAbsent(player, at);
        }

        /** A file's statements, or none if it has been included before. */
        public List<Stmt> include(SourceToken path) {
            String name = resolve(path);
            if (open.contains(name)) {
                throw path.at()
                        .error("include cycle: " + String.join(" → ", open.subList(open.indexOf(name), open.size()))
                                + " → " + name);
            } else if (files.containsKey(name)) {
                return List.of();
            } else if (open.size() > MAX_INCLUDE_DEPTH) {
                throw path.at().error("includes are nested deeper than the limit of " + MAX_INCLUDE_DEPTH);
            }
            String text;
            try {
                text = reader.apply(name);
            } catch (IllegalArgumentException e) {
                throw path.at().error("cannot include " + name + ": " + e.getMessage());
            }
            return parse(name, text);
        }

        private List<Stmt> parse(String name, String saved) {
            characters += saved.length() + name.length();
            if (characters > MAX_CHARACTERS) {
                throw new BadInputException(
                        name + " takes the program over the limit of " + MAX_CHARACTERS + " characters.");
            }
            // Copies that differ only in how an editor saved them are the same program.
            String text = java.text.Normalizer.normalize(saved, java.text.Normalizer.Form.NFC)
                    .lines()
                    .map(String::stripTrailing)
                    .collect(joining("\n"))
                    .stripTrailing();
            files.put(name, text);
            open.add(name);
            List<Stmt> statements = new StatementParser(name, text, this).file();
            open.remove(name);
            return statements;
        }

        /** The path below the main file's folder. */
        private static String resolve(SourceToken path) {
            List<String> parts = new ArrayList<>(List.of(path.at().file().split("/", -1)));
            parts.remove(parts.size() - 1);
            for (String part : path.text().split("[/\\\\]", -1)) {
                if (part.isEmpty()
                        || part.chars().anyMatch(c -> c == ':' || Character.isISOControl(c))
                        || (part.equals("..") && parts.isEmpty())) {
                    throw path.at()
                            .error("an included file needs a relative path that stays inside the program's folder");
                } else if (part.equals("..")) {
                    parts.remove(parts.size() - 1);
                } else if (!part.equals(".")) {
                    parts.add(part);
                }
            }
            return String.join("/", parts);
        }
    }
}
