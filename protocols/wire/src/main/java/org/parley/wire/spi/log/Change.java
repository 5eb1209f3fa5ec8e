package org.parley.wire.spi.log;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Succession;

/** What an entry does to its channel's membership. {@link Membership} says who may make which. */
public sealed interface Change {
    /** The first entry. Its sender owns the channel, whose id follows from the nonce. */
    record Open(Bytes nonce, List<UserId> others) implements Change {}

    /** The owner adds members. */
    record Admit(List<UserId> users) implements Change {}

    /** The owner removes members, which also withdraws the invitation. */
    record Remove(List<UserId> users) implements Change {}

    /** The owner endorses a link in place of any earlier one, or withdraws it. */
    record Invite(Optional<LinkEndorsement> invitation) implements Change {}

    /** The holder of a link adds themselves. */
    record Join(Bytes pass) implements Change {}

    /** The account that has succeeded the owner's becomes the owner. */
    record TakeOver(Succession succession) implements Change {}

    /** The sender leaves. */
    record Leave() implements Change {}

    /** Those whom this change adds when {@code sender} makes it. */
    default List<UserId> added(UserId sender) {
        if (this instanceof Open open) {
            return Stream.concat(Stream.of(sender), open.others().stream()).collect(toList());
        }
        if (this instanceof Admit admit) {
            return admit.users();
        }
        return this instanceof Join ? List.of(sender) : List.of();
    }

    /** Those whom this change removes when {@code sender} makes it. */
    default List<UserId> removed(UserId sender) {
        if (this instanceof Remove remove) {
            return remove.users();
        }
        return this instanceof Leave ? List.of(sender) : List.of();
    }

    default Fields toFields() {
        Fields fields = new Fields();
        if (this instanceof Open open) {
            return fields.put("kind", "open").put("nonce", open.nonce()).putAll("users", open.others(), UserId::bytes);
        } else if (this instanceof Admit admit) {
            return fields.put("kind", "admit").putAll("users", admit.users(), UserId::bytes);
        } else if (this instanceof Remove remove) {
            return fields.put("kind", "remove").putAll("users", remove.users(), UserId::bytes);
        } else if (this instanceof Invite invite) {
            return fields.put("kind", "invite")
                    .putIfPresent("invitation", invite.invitation(), LinkEndorsement::toFields);
        } else if (this instanceof TakeOver takeOver) {
            return fields.put("kind", "take-over")
                    .put("succession", takeOver.succession().toFields());
        } else if (this instanceof Join join) {
            return fields.put("kind", "join").put("pass", join.pass());
        }
        return fields.put("kind", "leave");
    }

    static Change from(Fields fields) {
        List<UserId> users = fields.list("users", Bytes.class, UserId::new);
        return switch (fields.text("kind")) {
            case "open" -> new Open(fields.bytes("nonce"), users);
            case "admit" -> new Admit(users);
            case "remove" -> new Remove(users);
            case "invite" ->
                new Invite(fields.optional("invitation", Fields::fields).map(LinkEndorsement::from));
            case "join" -> new Join(fields.bytes("pass"));
            case "take-over" -> new TakeOver(Succession.from(fields.fields("succession")));
            case "leave" -> new Leave();
            default -> throw Refusal.malformed("unknown kind of membership change");
        };
    }
}
