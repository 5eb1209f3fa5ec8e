package org.parley.wire.spi.pki;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.jspecify.annotations.Nullable;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;

/**
 * Whom a certificate or a request for one is about, and how X.509 spells it: the role is the OU; a user's name is the
 * CN, their address the UID, and their two further keys and the mark of a confirmed address are URIs among the
 * alternative names.
 */
public record Subject(Role role, Optional<Person> person) {
    private static final String SIGNING_KEY = "urn:parley:ed25519:";
    private static final String SEALING_KEY = "urn:parley:x25519:";
    private static final String CONFIRMED = "urn:parley:confirmed";

    public Subject {
        if (person.isPresent() != (role == Role.USER)) {
            throw new IllegalArgumentException("Users, and only users, are persons.");
        }
    }

    public static Subject user(Person person) {
        return new Subject(Role.USER, Optional.of(person));
    }

    /** A server or the CA. */
    public static Subject service(Role role) {
        return new Subject(role, Optional.empty());
    }

    public X500Name name() {
        X500NameBuilder name = new X500NameBuilder()
                .addRDN(BCStyle.OU, new DERUTF8String(role.wireName()))
                .addRDN(BCStyle.CN, new DERUTF8String(person.map(Person::name).orElse("Parley " + role.wireName())));
        person.ifPresent(
                user -> name.addRDN(BCStyle.UID, new DERUTF8String(user.email().address())));
        return name.build();
    }

    /** The subjectAltName extension's value, which only users have. */
    public Optional<GeneralNames> alternativeNames() {
        return person.map(user -> new GeneralNames(Stream.concat(
                        Stream.of(
                                SIGNING_KEY + user.signingKey().hex(),
                                SEALING_KEY + user.sealingKey().hex()),
                        Stream.of(CONFIRMED).filter(mark -> user.confirmed()))
                .map(uri -> new GeneralName(GeneralName.uniformResourceIdentifier, uri))
                .toArray(GeneralName[]::new)));
    }

    static Subject from(X500Name name, @Nullable Extensions extensions, TlsPublicKey tlsKey) {
        String roleName = attribute(name, BCStyle.OU);
        Role role = Arrays.stream(Role.values())
                .filter(known -> known.wireName().equals(roleName))
                .findFirst()
                .orElseThrow(() -> Refusal.malformed("a certificate names no known role"));
        if (role != Role.USER) {
            return service(role);
        }
        GeneralNames names = GeneralNames.fromExtensions(extensions, Extension.subjectAlternativeName);
        return user(Person.of(
                        new Email(attribute(name, BCStyle.UID)),
                        attribute(name, BCStyle.CN),
                        tlsKey,
                        key(names, SIGNING_KEY),
                        key(names, SEALING_KEY))
                .withConfirmed(uris(names).anyMatch(CONFIRMED::equals)));
    }

    private static String attribute(X500Name name, ASN1ObjectIdentifier type) {
        RDN[] found = name.getRDNs(type);
        if (found.length == 1
                && !found[0].isMultiValued()
                && found[0].getFirst().getValue() instanceof ASN1String text) {
            return text.getString();
        }
        throw Refusal.malformed("a certificate's subject needs exactly one " + BCStyle.INSTANCE.oidToDisplayName(type));
    }

    private static Bytes key(@Nullable GeneralNames names, String prefix) {
        return uris(names)
                .filter(uri -> uri.startsWith(prefix))
                .findFirst()
                .map(uri -> Bytes.fromHex(uri.substring(prefix.length())))
                .orElseThrow(() -> Refusal.malformed("a user's certificate lacks the name " + prefix));
    }

    private static Stream<String> uris(@Nullable GeneralNames names) {
        return Stream.of(names == null ? new GeneralName[0] : names.getNames())
                .map(GeneralName::getName)
                .filter(ASN1String.class::isInstance)
                .map(uri -> ((ASN1String) uri).getString());
    }
}
