package org.parley.client.meeting.internal;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.client.account.internal.AnonymousCalls;
import org.parley.client.account.internal.Contacts;
import org.parley.client.account.spi.Transport;
import org.parley.client.account.spi.TypedValues;
import org.parley.client.channel.internal.LinkPreview;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.MeetingPreview;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.NoPreviewException;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.internal.state.DecisionProtocol;
import org.parley.client.meeting.internal.state.Disclosure;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.log.LinkEndorsement;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.rpc.RelayRequest;
import org.parley.wire.spi.rpc.SealedPreview;

/**
 * The terms of a meeting that its link shows before anyone joins. They name nobody, and do not change as people answer.
 *
 * @param twoSuffice whether the result may rest on two answers
 */
public record LinkTerms(
        Details details,
        List<Slot> slots,
        Method method,
        boolean open,
        Optional<Instant> deadline,
        boolean twoSuffice) {
    static LinkTerms of(MeetingState state) {
        return new LinkTerms(
                state.schedule().details(),
                state.schedule().shownSlots(),
                state.method(),
                state.terms().open(),
                state.schedule().deadline(),
                state.minAnswers() == 2);
    }

    static LinkTerms from(Fields fields) {
        return new LinkTerms(
                MeetingFormats.details(fields.fields("details")),
                MeetingFormats.slots(fields),
                MeetingFormats.method(fields, true),
                fields.flag("open"),
                MeetingFormats.deadline(fields),
                fields.flag("twoSuffice"));
    }

    /** {@code zone} is the name in the meeting's opening, which this device may not know. */
    Fields toFields(String zone) {
        return MeetingFormats.putMethod(new Fields(), method)
                .put("details", MeetingFormats.details(details).put("zone", zone))
                .putAll("slots", slots, MeetingFormats::slot)
                .put("open", open)
                .putIfPresent("deadline", deadline, Instant::toEpochMilli)
                .put("twoSuffice", twoSuffice);
    }

    /** Asks a relay, without saying who asks. */
    public static MeetingPreview fetch(Transport transport, String pasted) {
        Link link = TypedValues.link(pasted);
        Link.Ticket ticket = link.ticket().orElseThrow(() -> Texts.refusal("join.server"));
        Texts.require(!ticket.forRun(), "run.elsewhere");
        SealedPreview answer;
        try {
            answer = AnonymousCalls.toRelay(
                    transport,
                    link,
                    new RelayRequest.GetPreview(
                            ticket.channel(),
                            LinkEndorsement.previewPass(new SigningKey(ticket.seed()), ticket.channel())));
        } catch (Refusal e) {
            throw e.code() == Refusal.Code.FORBIDDEN ? new BadInputException(e.getMessage(), e) : e;
        }
        LinkPreview preview = LinkPreview.open(
                ticket,
                link.authority(),
                answer.preview().orElseThrow(() -> new NoPreviewException(Texts.get("link.no-preview"))));
        LinkTerms terms = from(preview.content());
        DecisionProtocol protocol = DecisionProtocol.of(terms.method);
        return new MeetingPreview(
                ticket.channel().toString(),
                Contacts.of(preview.owner()),
                terms.details,
                terms.slots,
                terms.method,
                protocol.allowsTies(),
                protocol.isRanked(terms.method),
                terms.open,
                terms.deadline,
                Disclosure.ofFirstResult(terms.method, terms.twoSuffice),
                answer.ended());
    }
}
