package org.parley.keyserver.spi;

import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.RefusalReason;

/**
 * Who may register.
 *
 * @param open whether anyone may, rather than only holders of the join secret or of a meeting's link
 * @param domains if not empty, the only e-mail domains that are admitted, whatever the link
 * @param mail if present, an address counts only once its owner has typed the code that was mailed to it
 */
public record Admission(boolean open, Set<String> domains, Optional<Smtp> mail) {
    public static final Admission BY_SECRET = new Admission(false, Set.of(), Optional.empty());

    public Admission {
        domains = domains.stream().map(Admission::domain).collect(Collectors.toUnmodifiableSet());
        if (open && !domains.isEmpty() && mail.isEmpty()) {
            throw new Refusal(
                    Refusal.Code.MALFORMED,
                    "Open registration for some domains needs a mail server: without one, anyone can claim an address there.");
        }
    }

    public void requireDomainOf(Email email) {
        if (!domains.isEmpty() && !domains.contains(domainOf(email))) {
            String listed = String.join(", ", new TreeSet<>(domains));
            throw RefusalReason.OTHER_DOMAIN.of(
                    new Refusal(Refusal.Code.FORBIDDEN, "This server registers only addresses at " + listed + "."),
                    listed);
        }
    }

    private static String domain(String given) {
        String domain = given.strip().replaceFirst("^@", "");
        if (!domain.matches("[\\p{L}\\p{N}-]+(\\.[\\p{L}\\p{N}-]+)*")) {
            throw new Refusal(Refusal.Code.MALFORMED, "\"" + given + "\" is not an e-mail domain like example.org.");
        }
        return domainOf(new Email("anyone@" + domain));
    }

    private static String domainOf(Email email) {
        return email.address().substring(email.address().indexOf('@') + 1);
    }
}
