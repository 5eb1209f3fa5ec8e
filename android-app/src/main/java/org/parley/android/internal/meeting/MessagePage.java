package org.parley.android.internal.meeting;

import static android.view.ViewGroup.LayoutParams.MATCH_PARENT;
import static org.parley.app.spi.Words.tr;

import android.content.ClipData;
import android.content.ClipDescription;
import android.content.ClipboardManager;
import android.content.Intent;
import android.graphics.Bitmap;
import android.graphics.Color;
import android.graphics.drawable.BitmapDrawable;
import android.net.Uri;
import android.os.PersistableBundle;
import android.widget.ImageView;
import android.widget.LinearLayout;
import com.google.zxing.BarcodeFormat;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;
import java.util.Optional;
import java.util.stream.IntStream;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.app.spi.OutgoingText;
import org.parley.client.meeting.MeetingMessage;

/** A text for the organiser to share or to mail, and an invitation's link to have scanned. */
public final class MessagePage implements Page {
    private static final int CODE_DP = 260;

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
                        stage.app().job(() -> new Ready(text, text.link().map(MessagePage::codeOf))),
                        made -> ready = Optional.of(made)));
    }

    private void offer(PageLayout frame, Ready made) {
        OutgoingText text = made.text();
        MeetingMessage message = text.message();
        frame.body.text(TextStyle.MUTED, text.explanation());
        made.code().ifPresent(code -> showCode(frame, code));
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

    private static void showCode(PageLayout frame, Bitmap code) {
        frame.body.put("code", () -> {
            BitmapDrawable squares = new BitmapDrawable(frame.ui.context().getResources(), code);
            squares.setFilterBitmap(false);
            ImageView image = new ImageView(frame.ui.context());
            image.setImageDrawable(squares);
            image.setContentDescription(tr("invitation.code"));
            // On a phone that lies on its side, all of it must still fit between the bar and the foot.
            int room = image.getResources().getConfiguration().screenHeightDp / 2;
            image.setLayoutParams(new LinearLayout.LayoutParams(MATCH_PARENT, frame.ui.px(Math.min(CODE_DP, room))));
            return image;
        });
    }

    /** A link is a secret, so Android is asked not to show the text in its preview of the clipboard. */
    private void copy(String text) {
        PersistableBundle marks = new PersistableBundle();
        marks.putBoolean(ClipDescription.EXTRA_IS_SENSITIVE, true);
        ClipData clip = ClipData.newPlainText(tr("message"), text);
        clip.getDescription().setExtras(marks);
        stage.app().getSystemService(ClipboardManager.class).setPrimaryClip(clip);
        stage.toast(tr("invitation.copied"));
    }

    /** One pixel a square, dark on white in either theme, since not every scanner reads the reverse. */
    private static Bitmap codeOf(String link) {
        try {
            BitMatrix matrix = new QRCodeWriter().encode(link, BarcodeFormat.QR_CODE, 0, 0);
            int size = matrix.getWidth();
            int[] pixels = IntStream.range(0, size * size)
                    .map(index -> matrix.get(index % size, index / size) ? Color.BLACK : Color.WHITE)
                    .toArray();
            return Bitmap.createBitmap(pixels, size, size, Bitmap.Config.ARGB_8888);
        } catch (WriterException e) {
            throw new IllegalStateException("The link is too long for a QR code.", e);
        }
    }
}
