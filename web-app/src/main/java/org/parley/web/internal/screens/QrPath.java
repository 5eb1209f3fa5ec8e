package org.parley.web.internal.screens;

import io.nayuki.qrcodegen.QrCode;
import org.parley.wire.spi.Fields;

/** A link as a QR code. */
public final class QrPath {
    private QrPath() {}

    /** The link, the code's {@code size} in modules, and an SVG {@code path} of its dark ones. */
    public static Fields of(String link) {
        QrCode code = QrCode.encodeText(link, QrCode.Ecc.LOW);
        StringBuilder path = new StringBuilder();
        for (int y = 0; y < code.size; y++) {
            for (int x = 0; x < code.size; x++) {
                if (code.getModule(x, y)) {
                    path.append('M').append(x).append(' ').append(y).append("h1v1h-1z");
                }
            }
        }
        return new Fields().put("link", link).put("size", code.size).put("path", path.toString());
    }
}
