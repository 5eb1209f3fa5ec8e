package org.parley.it;

import org.parley.client.account.internal.Session;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.rpc.Request;

/** A call as it went over the wire, whatever today's classes would make of it. */
record RawCall(String operation, Fields arguments) implements Request<Fields> {
    @Override
    public Reply<Fields> reply() {
        return new Reply<>(fields -> fields, fields -> fields);
    }

    Fields sendTo(String server, Session session) {
        return (server.equals("relay") ? session.relay() : session.keyserver()).call(this);
    }
}
