package org.parley.client.account.internal;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.client.account.CodeNeededException;
import org.parley.client.account.Contact;
import org.parley.client.account.spi.Transport;
import org.parley.client.text.spi.Texts;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.PersonalLink;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.SigningRequest;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Registration;

/** Gets certificates from the keyserver: the first, and each renewal. */
public final class Registrar {
    private static final String PENDING = "pending-keys";

    private enum Purpose {
        REGISTER,
        RENEW,
        REPLACE
    }

    private Registrar() {}

    /**
     * Registers, or does nothing new if this vault holds that account already. The keys are stored before they are
     * sent, so after a lost answer a second try finds its own account instead of a taken address.
     */
    public static Identity register(
            Vault vault,
            Transport transport,
            Link link,
            String name,
            Email email,
            Optional<String> code,
            boolean replacing) {
        Contact.checkName(name);
        Optional<Identity> held = Identity.in(vault);
        if (held.isPresent()
                && !(held.get().belongsTo(link) && held.get().person().email().equals(email))) {
            throw Identity.occupiedBy(held.get().person());
        }
        IdentityKeys secrets = held.map(Identity::secrets)
                .orElseGet(() -> IdentityKeys.from(vault.update(
                        PENDING,
                        before -> before.orElseGet(() -> IdentityKeys.generate().toFields()))));
        Identity identity = certify(
                        transport,
                        link,
                        secrets,
                        secrets.as(email, name),
                        code,
                        replacing ? Purpose.REPLACE : Purpose.REGISTER)
                .saveTo(vault);
        vault.deleteIf(PENDING, keys -> true);
        return identity;
    }

    /** The identity that a personal link stands for, with a certificate that is issued as for a renewal. */
    public static Identity recover(Transport transport, PersonalLink personal) {
        IdentityKeys secrets = IdentityKeys.of(personal);
        Link server = new Link(personal.keyserver(), List.of(), personal.authority(), Bytes.EMPTY, Optional.empty());
        try {
            return certify(
                    transport,
                    server,
                    secrets,
                    secrets.as(personal.email(), personal.name()),
                    Optional.empty(),
                    Purpose.RENEW);
        } catch (CodeNeededException e) {
            throw new BadInputException(Texts.get("link.personal.unknown"), e);
        } catch (Refusal e) {
            throw switch (e.code()) {
                case REVOKED -> new BadInputException(Texts.get("link.personal.ended"), e);
                case FORBIDDEN -> new BadInputException(Texts.get("link.personal.unknown"), e);
                default -> e;
            };
        }
    }

    static Identity renew(Transport transport, Identity identity) {
        return certify(
                transport, linkTo(identity), identity.secrets(), identity.person(), Optional.empty(), Purpose.RENEW);
    }

    /** Registers the same keys again, which has a code mailed or, with that code, confirms the address. */
    static Certificate confirm(Transport transport, Identity identity, Optional<String> code) {
        return certify(transport, linkTo(identity), identity.secrets(), identity.person(), code, Purpose.REGISTER)
                .registration()
                .certificate();
    }

    static Refusal otherKeys() {
        return new Refusal(Refusal.Code.UNTRUSTED, "The keyserver answered with a certificate for other keys.");
    }

    private static Link linkTo(Identity identity) {
        Registration old = identity.registration();
        return new Link(
                identity.keyserver(), old.relays(), old.authority().fingerprint(), Bytes.EMPTY, Optional.empty());
    }

    private static Registration ask(ReconnectingClient keyserver, KeyserverRequest.Register request, Person person) {
        try {
            return keyserver.call(request);
        } catch (Refusal e) {
            throw switch (e.code()) {
                case TAKEN -> new BadInputException(Texts.get("account.taken", person.email()), e);
                case NOT_INVITED -> new BadInputException(Texts.get("account.not-invited", person.email()), e);
                case CODE_NEEDED ->
                    request.code().isPresent()
                            ? new BadInputException(Texts.get("account.code-wrong"), e)
                            : new CodeNeededException(Texts.get("account.code", person.email()), e);
                case REVOKED -> request.renewal() ? e : new Refusal(e.code(), Texts.get("account.ended"), e);
                default -> e;
            };
        }
    }

    private static Identity certify(
            Transport transport,
            Link link,
            IdentityKeys secrets,
            Person person,
            Optional<String> code,
            Purpose purpose) {
        Bytes request = SigningRequest.create(Subject.user(person), secrets.tls());
        try (ReconnectingClient keyserver = new ReconnectingClient(
                transport,
                () -> List.of(link.keyserver()),
                address -> transport.connect(Transport.Endpoint.anonymous(address, link.authority()), push -> {}))) {
            Registration answer = ask(
                    keyserver,
                    new KeyserverRequest.Register(
                            request,
                            link.secret(),
                            code,
                            purpose == Purpose.RENEW,
                            Optional.of(Locale.getDefault().getLanguage()),
                            purpose == Purpose.REPLACE),
                    person);
            Identity identity = new Identity(secrets, answer, link.keyserver());
            if (!identity.belongsTo(link)
                    || !answer.certificate()
                            .issuedBy(answer.authority(), Role.USER)
                            .person()
                            .id()
                            .equals(person.id())) {
                throw otherKeys();
            }
            return answer.relays().isEmpty() ? identity.movedTo(link) : identity;
        }
    }
}
