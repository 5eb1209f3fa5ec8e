package org.parley.client.account.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.client.files.UserFile;
import org.parley.client.text.spi.Texts;
import org.parley.client.vault.DamagedVaultException;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.PersonalLink;
import org.parley.wire.spi.WebUrl;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.rpc.Registration;

/** All that a client needs to be itself: its keys, its certificate and where its servers are. */
public record Identity(IdentityKeys secrets, Registration registration, Address keyserver) {
    private static final String RECORD = "identity";
    /** Says whose the other records are once the identity is damaged. */
    private static final String OWNER = "owner";

    private static final String BACKUP_HEADING = "Parley identity backup";
    private static final int BACKUP_VERSION = 1;

    /** The vault's identity, if it has ever had one. A damaged one stays in place until a backup replaces it. */
    public static Optional<Identity> in(Vault vault) {
        boolean owned = vault.record(OWNER).isPresent();
        if (!vault.isDamaged(RECORD)) {
            Optional<Identity> held = vault.record(RECORD).map(Identity::from);
            if (!owned) {
                held.ifPresent(identity -> identity.noteOwnerIn(vault));
            }
            if (held.isPresent() || !owned) {
                return held;
            }
        }
        throw new DamagedVaultException(Texts.get("vault.damaged", vault.locationOf(RECORD)));
    }

    /** Stores this identity. A vault holds one account for good, so this never replaces another's keys. */
    public Identity saveTo(Vault vault) {
        Optional<Fields> owner = vault.record(OWNER);
        if (owner.isPresent() && !owner.get().bytes("id").equals(person().id().bytes())) {
            throw Texts.refusal("account.occupied", owner.get().text("email"));
        }
        vault.update(RECORD, before -> {
            before.map(Identity::from)
                    .map(Identity::person)
                    .filter(held -> !held.id().equals(person().id()))
                    .ifPresent(held -> {
                        throw occupiedBy(held);
                    });
            return toFields();
        });
        if (!owner.isPresent()) {
            noteOwnerIn(vault);
        }
        return this;
    }

    /** For news from the keyserver, which can be asked for again and so must not fail a visit on a full disk. */
    Identity saveIfPossible(Vault vault) {
        try {
            return saveTo(vault);
        } catch (UncheckedIOException e) {
            return this;
        }
    }

    static BadInputException occupiedBy(Person held) {
        return Texts.refusal("account.occupied", held.email());
    }

    public Person person() {
        return registration.certificate().person();
    }

    public Optional<Credentials> credentials() {
        return Optional.of(new Credentials(secrets.tls(), registration.certificate(), registration.authority()));
    }

    boolean belongsTo(Link link) {
        return registration.authority().fingerprint().equals(link.authority());
    }

    Identity movedTo(Link link) {
        return new Identity(secrets, withRelays(link.relays()).registration(), link.keyserver());
    }

    /** With another certificate, which must be from the same CA and for the same keys. */
    Identity with(Certificate issued) {
        Certificate authority = registration.authority();
        if (!issued.issuedBy(authority, Role.USER).person().id().equals(person().id())) {
            throw Registrar.otherKeys();
        }
        return new Identity(
                secrets, new Registration(issued, authority, registration.relays(), registration.web()), keyserver);
    }

    Identity withRelays(List<Address> relays) {
        return new Identity(
                secrets,
                new Registration(registration.certificate(), registration.authority(), relays, registration.web()),
                keyserver);
    }

    Identity withWeb(Optional<WebUrl> web) {
        return new Identity(
                secrets,
                new Registration(registration.certificate(), registration.authority(), registration.relays(), web),
                keyserver);
    }

    String personalLink() {
        return new PersonalLink(
                        keyserver,
                        registration.authority().fingerprint(),
                        person().email(),
                        person().name(),
                        secrets.tls().secret(),
                        secrets.seed())
                .text(registration.web());
    }

    /** Text, so that it survives mail, password managers and a change of line endings. */
    byte[] backup(String passphrase) {
        Bytes wrapped = Bytes.of(
                KeyGuard.passphrase(passphrase).wrap(toFields().encode().toArray()));
        byte[] file =
                Fields.version(BACKUP_VERSION).put("identity", wrapped).encode().toArray();
        return (BACKUP_HEADING + "\n"
                        + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(file) + "\n")
                .getBytes(UTF_8);
    }

    public static Identity restore(byte[] backup, String passphrase) {
        String text = new UserFile("The backup", backup).text().replace('\u00A0', ' ');
        int heading = text.indexOf(BACKUP_HEADING);
        if (heading < 0) {
            throw Texts.refusal("backup.foreign", BACKUP_HEADING);
        }
        Fields file;
        try {
            file = Fields.decode(
                    Bytes.of(Base64.getMimeDecoder().decode(text.substring(heading + BACKUP_HEADING.length()))));
        } catch (IllegalArgumentException | Refusal e) {
            throw new BadInputException(Texts.get("backup.damaged"), e);
        }
        return KeyGuard.passphrase(passphrase)
                .unwrap(file.requireVersion("backup format", BACKUP_VERSION)
                        .bytes("identity")
                        .toArray())
                .map(plain -> from(Fields.decode(Bytes.of(plain))))
                .orElseThrow(() -> Texts.refusal("backup.locked"));
    }

    private void noteOwnerIn(Vault vault) {
        vault.tryUpdate(
                OWNER,
                before -> new Fields()
                        .put("id", person().id().bytes())
                        .put("email", person().email().address()));
    }

    private Fields toFields() {
        return new Fields()
                .put("secrets", secrets.toFields())
                .put("registration", registration.toFields())
                .put("keyserver", keyserver.toString());
    }

    private static Identity from(Fields fields) {
        return new Identity(
                IdentityKeys.from(fields.fields("secrets")),
                Registration.from(fields.fields("registration")),
                Address.parse(fields.text("keyserver")));
    }
}
