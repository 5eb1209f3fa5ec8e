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
import android.os.PersistableBundle;
import android.widget.ImageView;
import android.widget.LinearLayout;
import com.google.zxing.BarcodeFormat;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;
import java.util.Optional;
import java.util.stream.IntStream;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.client.meeting.Invitation;

/** A meeting's invitation, to share or to have scanned. */
public final class InvitationPage implements Page {
    private static final int CODE_DP = 260;

    private record Ready(Invitation invitation, Bitmap code) {}

    private final PageContext stage;
    private Optional<Ready> ready = Optional.empty();
    private boolean asked;

    public InvitationPage(PageContext stage) {
        this.stage = stage;
    }

    @Override
    public void render(PageLayout frame) {
        frame.bar(tr("invitation"));
        stage.meeting().ifPresent(meeting -> {
            frame.body.text(
                    TextStyle.TITLE, tr("invitation.title", meeting.details().title()));
            frame.body.text(TextStyle.MUTED, tr(meeting.openToAnyone() ? "invitation.open" : "invitation.text"));
        });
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
                stage.model().change(client -> {
                    Invitation invitation = client.meetings().invitation(stage.argument());
                    return new Ready(invitation, codeOf(invitation.link()));
                }),
                made -> ready = Optional.of(made));
    }

    private void offer(PageLayout frame, Ready made) {
        frame.body.put("code", () -> {
            BitmapDrawable squares = new BitmapDrawable(frame.ui.context().getResources(), made.code());
            squares.setFilterBitmap(false);
            ImageView image = new ImageView(frame.ui.context());
            image.setImageDrawable(squares);
            image.setContentDescription(tr("invitation.code"));
            // On a phone that lies on its side, all of it must still fit between the bar and the foot.
            int room = image.getResources().getConfiguration().screenHeightDp / 2;
            image.setLayoutParams(new LinearLayout.LayoutParams(MATCH_PARENT, frame.ui.px(Math.min(CODE_DP, room))));
            return image;
        });
        frame.body.quiet(tr("invitation.link"), () -> copy(made.invitation().link()));
        frame.foot.primary(
                tr("phone.share"),
                () -> stage.launch(Intent.createChooser(
                        new Intent(Intent.ACTION_SEND)
                                .setType("text/plain")
                                .putExtra(Intent.EXTRA_TEXT, made.invitation().message()),
                        null)));
        frame.foot.quiet(tr("done"), stage::close);
    }

    /** The link is a secret, so Android is asked not to show it in its preview of the clipboard. */
    private void copy(String link) {
        PersistableBundle marks = new PersistableBundle();
        marks.putBoolean(ClipDescription.EXTRA_IS_SENSITIVE, true);
        ClipData clip = ClipData.newPlainText(tr("invitation"), link);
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
