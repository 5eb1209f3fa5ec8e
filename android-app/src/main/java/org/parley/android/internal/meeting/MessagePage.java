package org.parley.android.internal.meeting;

import static org.parley.app.spi.Words.tr;

import android.content.Intent;
import android.graphics.Bitmap;
import android.net.Uri;
import java.util.Optional;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.LinkSharing;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.app.spi.OutgoingText;
import org.parley.client.meeting.MeetingMessage;

/** A text for the organiser to share or to mail, and an invitation's link to have scanned. */
public final class MessagePage implements Page {
    private record Ready(OutgoingText text, Optional<Bitmap> code) {}

    private final PageContext stage;
    private final MeetingMessage.Kind kind;
    private Optional<Ready> ready = Optional.empty();
    private boolean asked;

    public MessagePage(PageContext stage, MeetingMessage.Kind kind) {
        this.kind = kind;
        this.stage = stage;
    }

    @Override
    public void render(PageLayout frame) {
        frame.bar(tr(OutgoingText.keyOf(kind)));
        stage.meeting().ifPresent(meeting -> frame.body.text(TextStyle.TITLE, OutgoingText.titleOf(meeting, kind)));
        if (ready.isPresent()) {
            offer(frame, ready.get());
        } else if (!asked) {
            asked = true;
            frame.view().post(this::fetch);
        } else if (!stage.complaint(PageContext.WHOLE_PAGE).isEmpty()) {
            frame.foot.primary(tr("rerun.again"), this::fetch);
        }
    }

    private void fetch() {
        stage.run(
                OutgoingText.fetch(stage.model(), stage.argument(), kind),
                text -> stage.run(
                        stage.app().job(() -> new Ready(text, text.link().map(LinkSharing::codeOf))),
                        made -> ready = Optional.of(made)));
    }

    private void offer(PageLayout frame, Ready made) {
        OutgoingText text = made.text();
        MeetingMessage message = text.message();
        frame.body.text(TextStyle.MUTED, text.explanation());
        made.code().ifPresent(code -> LinkSharing.showCode(frame, code));
        text.link().ifPresent(link -> frame.body.quiet(tr("invitation.link"), () -> copy(link)));
        frame.body.tonal(
                tr("message.mail"),
                () -> stage.launch(with(message, new Intent(Intent.ACTION_SENDTO, Uri.parse("mailto:")))
                        .putExtra(Intent.EXTRA_EMAIL, message.recipients().toArray(new String[0]))));
        frame.body.tonal(tr("message.copy"), () -> copy(message.body()));
        frame.body.text(
                TextStyle.MUTED, text.recipients().isEmpty() ? "" : tr("message.to") + ": " + text.recipients());
        frame.body.note(R.color.card, message.body());
        frame.foot.primary(
                tr(text.link().isPresent() ? "phone.share" : "message.share"),
                () -> stage.launch(Intent.createChooser(
                        with(message, new Intent(Intent.ACTION_SEND).setType("text/plain")), null)));
        frame.foot.quiet(tr("done"), stage::close);
    }

    /** As extras, which the system does not log. */
    private static Intent with(MeetingMessage message, Intent intent) {
        return intent.putExtra(Intent.EXTRA_SUBJECT, message.subject()).putExtra(Intent.EXTRA_TEXT, message.body());
    }

    private void copy(String text) {
        LinkSharing.copy(stage, text, tr("invitation.copied"));
    }
}
