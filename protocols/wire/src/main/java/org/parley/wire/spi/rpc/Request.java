package org.parley.wire.spi.rpc;

import java.util.function.Function;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.pki.Role;

/** A call on a server, answered by an {@code R} or a {@link Refusal}. */
public interface Request<R> {
    String operation();

    Fields arguments();

    Reply<R> reply();

    /** How a request's answer is written and read. */
    record Reply<R>(Function<R, Fields> write, Function<Fields, R> read) {
        /** An answer that only says the request was carried out; its value is always true. */
        public static final Reply<Boolean> DONE = new Reply<>(done -> new Fields(), fields -> true);

        static Reply<Bytes> bytes(String name) {
            return new Reply<>(value -> new Fields().put(name, value), fields -> fields.bytes(name));
        }
    }

    /** Answered by every server. It keeps a quiet connection open, and shows that the certificate was accepted. */
    record Ping() implements Request<Boolean> {
        public static final String OPERATION = "ping";

        @Override
        public String operation() {
            return OPERATION;
        }

        @Override
        public Fields arguments() {
            return new Fields();
        }

        @Override
        public Reply<Boolean> reply() {
            return Reply.DONE;
        }
    }

    /** The refusal for an operation that a server does not have. It does not repeat the name, which is foreign text. */
    static Refusal unknownOperation(Role server) {
        return new Refusal(
                Refusal.Code.UNKNOWN_OPERATION,
                "The " + server.wireName() + " does not know this operation. It may need an update.");
    }
}
