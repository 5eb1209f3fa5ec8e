package org.parley.cli.internal.server;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.keyserver.spi.Admission;
import org.parley.keyserver.spi.Smtp;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that say who may register, and how addresses are confirmed. */
final class AdmissionOptions {
    enum Registration {
        SECRET,
        OPEN
    }

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @Option(
            names = "--registration",
            paramLabel = "secret|open",
            description =
                    "Whether registering takes the server's or a meeting's secret link, or is open to anyone. Default: secret.")
    Registration registration = Registration.SECRET;

    @Option(
            names = "--email-domain",
            split = ",",
            paramLabel = "DOMAIN",
            description = "Register only addresses at these domains.")
    List<String> domains = new ArrayList<>();

    @Option(
            names = "--smtp",
            paramLabel = "URL",
            description = "Confirm addresses by a code mailed through smtp://HOST:587 (STARTTLS) or smtps://HOST:465.")
    @Nullable
    String smtp;

    @Option(names = "--mail-from", paramLabel = "ADDRESS", description = "The sender of those mails.")
    @Nullable
    String from;

    @Option(names = "--smtp-user", paramLabel = "NAME", description = "The mail server's log-in.")
    @Nullable
    String user;

    @Option(
            names = "--smtp-password-file",
            paramLabel = "FILE",
            description = "A file that holds its password. PARLEY_SMTP_PASSWORD does too.")
    @Nullable
    Path passwordFile;

    @Option(names = "--smtp-password", hidden = true)
    @Nullable
    String password;

    Admission admission() {
        return new Admission(registration == Registration.OPEN, Set.copyOf(domains), mail());
    }

    private Optional<Smtp> mail() {
        ServerSettings.requireNotTyped(requireNonNull(command), "--smtp-password", "--smtp-password-file");
        Optional<String> secret =
                Optional.ofNullable(passwordFile).map(UserFiles::secret).or(() -> Optional.ofNullable(password));
        if (smtp == null) {
            if (from != null || user != null || secret.isPresent()) {
                throw new BadInputException("There are settings for mail, but no mail server. Set smtp too.");
            }
            return Optional.empty();
        }
        if (from == null) {
            throw new BadInputException("With smtp, set mail-from: the address that codes are mailed from.");
        }
        if (secret.isPresent() != (user != null)) {
            throw new BadInputException("Set both smtp-user and its password, or neither.");
        }
        return Optional.of(new Smtp(
                smtp, from, Optional.ofNullable(user).map(name -> new Smtp.Login(name, secret.orElseThrow()))));
    }
}
