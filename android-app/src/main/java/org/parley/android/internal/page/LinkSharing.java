package org.parley.android.internal.page;

import static android.view.ViewGroup.LayoutParams.MATCH_PARENT;
import static org.parley.app.spi.Words.tr;

import android.content.ClipData;
import android.content.ClipDescription;
import android.content.ClipboardManager;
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
import java.util.stream.IntStream;
import org.parley.android.internal.kit.PageLayout;

/** Hands a link to another device or app: as a QR code, or through the clipboard. */
public final class LinkSharing {
    private static final int CODE_DP = 260;

    private LinkSharing() {}

    public static void showCode(PageLayout frame, Bitmap code) {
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
    public static void copy(PageContext stage, String text, String confirmation) {
        PersistableBundle marks = new PersistableBundle();
        marks.putBoolean(ClipDescription.EXTRA_IS_SENSITIVE, true);
        ClipData clip = ClipData.newPlainText(tr("message"), text);
        clip.getDescription().setExtras(marks);
        stage.app().getSystemService(ClipboardManager.class).setPrimaryClip(clip);
        stage.toast(confirmation);
    }

    /** One pixel a square, dark on white in either theme, since not every scanner reads the reverse. */
    public static Bitmap codeOf(String link) {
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
