package org.parley.client.run.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.api.Codec;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.api.Setup;
import org.parley.api.spi.EarlierVersions;
import org.parley.api.spi.NeedsTools;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;

/** What a run's first entry says: all that a party reads before joining. */
record RunTerms(
        String protocol,
        int version,
        Setup setup,
        String reveals,
        Bytes salt,
        String title,
        Optional<String> replaces) {
    static final String KIND = "run";

    private static final int VERSION = 1;
    /** With {@link RunSeats} that are filled later, or with changed defaults. A client that knows neither then says to update. */
    private static final int LATER_VERSION = 2;

    private static final int MAX_TITLE = 200;

    static RunTerms of(Protocol<?> protocol, Setup setup) {
        return new RunTerms(
                protocol.name(),
                protocol.version(),
                setup,
                protocol.reveals(setup),
                Bytes.random(32),
                "",
                Optional.empty());
    }

    RunTerms titled(String typed, Optional<String> earlier) {
        String tidy = Texts.tidy(typed);
        Texts.require(isTitle(tidy), "run.title", MAX_TITLE);
        return new RunTerms(protocol, version, setup, reveals, salt, tidy, earlier);
    }

    private static boolean isTitle(String text) {
        return text.length() <= MAX_TITLE && text.chars().noneMatch(Character::isISOControl);
    }

    Fields toFields(Protocol<?> installed) {
        Setup bare = new Setup(setup.parties(), setup.size(), Map.of());
        return toFields(bare.toResume(installed).equals(bare) ? VERSION : LATER_VERSION);
    }

    Fields toFields(List<Email> seats, RunLink link) {
        return toFields(LATER_VERSION).putAll("seats", seats, Email::address).put("link", link.toFields());
    }

    private Fields toFields(int format) {
        Fields parameters = new Fields();
        setup.parameters().forEach(parameters::put);
        return Fields.version(format)
                .put("kind", KIND)
                .put("protocol", protocol)
                .put("protocolVersion", version)
                .put("size", setup.size())
                .put("parameters", parameters)
                .put("reveals", reveals)
                .put("salt", salt)
                .put("title", title)
                .putIfPresent("replaces", replaces, id -> id);
    }

    static RunTerms from(Fields fields, int parties) {
        fields.versionWithin("run format", VERSION, LATER_VERSION);
        Fields given = fields.fields("parameters");
        Map<String, String> parameters = new HashMap<>();
        given.names().forEach(name -> parameters.put(name, given.text(name)));
        return new RunTerms(
                fields.text("protocol"),
                fields.integer("protocolVersion", 0, Integer.MAX_VALUE),
                new Setup(parties, fields.integer("size", 1, Input.MAX_LINES), parameters),
                fields.text("reveals"),
                fields.bytes("salt").ofLength(32, "a salt"),
                fields.optional("title", Fields::text).filter(RunTerms::isTitle).orElse(""),
                fields.optional("replaces", Fields::text));
    }

    /** Why this run cannot be played with the installed protocols, if it cannot. */
    Optional<String> obstacle(Protocols installed) {
        Optional<Protocol<?>> found = protocolIn(installed);
        if (!found.isPresent()) {
            return Optional.of("The protocol " + protocol + " is not installed. Add its jar to take part.");
        }
        if (found.get().version() != version) {
            return Optional.of("This run uses version " + version + " of " + protocol + ", but version "
                    + found.get().version() + " is installed.");
        }
        return found.get() instanceof NeedsTools demanding ? demanding.obstacle() : Optional.empty();
    }

    /** The installed protocol of this name, in the run's version if it has that. */
    Optional<Protocol<?>> protocolIn(Protocols installed) {
        return installed
                .find(protocol)
                .map(found -> found instanceof EarlierVersions versions
                        ? versions.earlier(version).orElse(found)
                        : found);
    }

    /** The installed protocol's own words, since the starter's could say anything. */
    String revealsBy(Protocol<?> installed) {
        try {
            return installed.reveals(setup.toResume(installed));
        } catch (BadInputException e) {
            return "This run cannot be joined. " + e.getMessage();
        }
    }

    /** An input padded to the run's size, so that the note that holds it says nothing by its length. */
    Codec<Input> inputCodec(Protocol<?> installed) {
        return Codec.text(installed.lineBytes(setup)).times(setup.size()).map(Input::of, input -> {
            List<String> padded = new ArrayList<>(input.lines());
            padded.addAll(Collections.nCopies(setup.size() - padded.size(), ""));
            return padded;
        });
    }
}
