package org.parley.client.run.internal;

import java.util.ArrayList;
import java.util.List;
import org.parley.client.account.internal.Session;
import org.parley.client.account.spi.Offline;
import org.parley.client.channel.internal.Channel;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.rpc.KeyserverRequest;

/** The secrets of a run's link: the seed lets an invitee into the channel, and the token lets them register. */
record RunLink(Bytes seed, Bytes token) {
    private static final int SEED_BYTES = 32;

    static RunLink issue(Session session, List<Email> guests) {
        Bytes token =
                session.keyserver().call(new KeyserverRequest.IssueToken()).secret();
        session.keyserver().call(KeyserverRequest.LimitToken.to(token, guests));
        return new RunLink(Bytes.random(SEED_BYTES), token);
    }

    /** Where all were members from the start, the link only names the run, and admits nobody. */
    static RunLink of(Channel channel) {
        return channel.read(
                channel.log().posts().get(0),
                opening -> opening.optional("link", Fields::fields)
                        .map(link ->
                                new RunLink(link.bytes("seed").ofLength(SEED_BYTES, "a seed"), link.bytes("token")))
                        .orElseGet(() ->
                                new RunLink(Bytes.hash("run-link", channel.id().bytes()), Bytes.EMPTY)));
    }

    Fields toFields() {
        return new Fields().put("seed", seed).put("token", token);
    }

    String text(Session session, Channel channel) {
        return session.linkWith(token, new Link.Ticket(channel.id(), seed, true))
                .text();
    }

    String message(Session session, Run run) {
        RunTerms terms = run.terms();
        List<String> paragraphs = new ArrayList<>();
        paragraphs.add(Texts.get(
                "run.share.intro",
                run.roster().get(0).name(),
                terms.title().isEmpty() ? terms.protocol() : terms.title()));
        Offline.tolerating(() -> session.keyserver()
                .callOnce(new KeyserverRequest.GetAppUrl())
                .appUrl()
                .ifPresent(url -> paragraphs.add(Texts.get("run.share.app", url))));
        paragraphs.addAll(
                List.of(Texts.get("run.share.paste"), text(session, run.channel()), Texts.get("share.address")));
        return String.join("\n\n", paragraphs);
    }

    @Override
    public String toString() {
        return "RunLink[redacted]";
    }
}
