package org.parley.desktop.internal.kit;

import com.formdev.flatlaf.util.UIScale;
import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics;
import javax.swing.Icon;

/** A link as a QR code: black on white in either theme, since scanners expect that. */
public final class QrCode implements Icon {
    private static final int QUIET_ZONE = 4;

    private final ByteMatrix modules;
    private final int moduleSize;

    public QrCode(String link) {
        try {
            modules = Encoder.encode(link, ErrorCorrectionLevel.L).getMatrix();
        } catch (WriterException e) {
            throw new IllegalArgumentException("The link is too long for a QR code.", e);
        }
        moduleSize = Math.max(2, UIScale.scale(310) / (modules.getWidth() + 2 * QUIET_ZONE));
    }

    @Override
    public void paintIcon(Component component, Graphics g, int left, int top) {
        g.setColor(Color.WHITE);
        g.fillRect(left, top, getIconWidth(), getIconHeight());
        g.setColor(Color.BLACK);
        for (int y = 0; y < modules.getHeight(); y++) {
            for (int x = 0; x < modules.getWidth(); x++) {
                if (modules.get(x, y) == 1) {
                    g.fillRect(
                            left + (x + QUIET_ZONE) * moduleSize,
                            top + (y + QUIET_ZONE) * moduleSize,
                            moduleSize,
                            moduleSize);
                }
            }
        }
    }

    @Override
    public int getIconWidth() {
        return (modules.getWidth() + 2 * QUIET_ZONE) * moduleSize;
    }

    @Override
    public int getIconHeight() {
        return getIconWidth();
    }
}
