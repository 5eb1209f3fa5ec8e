package org.parley.wire.spi.rpc;

import org.parley.wire.Refusal;
import org.parley.wire.spi.Fields;

/** One unit on a connection. Calls may overlap, and their answers come in any order. */
public sealed interface Frame {
    int VERSION = 1;

    /** The id of a {@link Failure} that ends the whole connection. Calls count from 1. */
    long CONNECTION = 0;

    record Call(long id, String operation, Fields arguments) implements Frame {}

    record Success(long id, Fields result) implements Frame {}

    record Failure(long id, Refusal refusal) implements Frame {}

    record Notice(Fields push) implements Frame {}

    default Fields toFields() {
        Fields fields = Fields.version(VERSION);
        if (this instanceof Call call) {
            return fields.put("id", call.id()).put("op", call.operation()).put("args", call.arguments());
        } else if (this instanceof Success success) {
            return fields.put("id", success.id()).put("ok", success.result());
        } else if (this instanceof Failure failure) {
            return fields.put("id", failure.id())
                    .put("error", failure.refusal().code().wireName())
                    .put("message", failure.refusal().getMessage())
                    .putIfPresent("reason", failure.refusal().reason(), Refusal.Reason::name)
                    .putIfPresent("detail", failure.refusal().reason(), Refusal.Reason::detail);
        }
        return fields.put("push", ((Notice) this).push());
    }

    static Frame from(Fields fields) {
        fields.requireVersion("wire protocol", VERSION);
        if (fields.has("push")) {
            return new Notice(fields.fields("push"));
        }
        long id = fields.number("id");
        if (fields.has("error")) {
            Refusal refusal = new Refusal(Refusal.Code.named(fields.text("error")), fields.text("message"));
            String detail = fields.optional("detail", Fields::text).orElse("");
            return new Failure(
                    id,
                    fields.optional("reason", Fields::text)
                            .map(name -> refusal.because(new Refusal.Reason(name, detail)))
                            .orElse(refusal));
        }
        return fields.has("ok")
                ? new Success(id, fields.fields("ok"))
                : new Call(id, fields.text("op"), fields.fields("args"));
    }
}
