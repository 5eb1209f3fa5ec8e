package org.parley.desktop.internal.kit;

import com.formdev.flatlaf.FlatDarkLaf;
import com.formdev.flatlaf.FlatLaf;
import com.formdev.flatlaf.FlatLightLaf;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import javax.swing.UIManager;

/** Light or dark. The colours are in the FlatLaf properties beside this class. */
public enum Theme {
    LIGHT,
    DARK;

    static {
        FlatLaf.registerCustomDefaultsSource(Theme.class.getPackageName(), Theme.class.getClassLoader());
    }

    public void apply() {
        FlatLaf.setup(this == DARK ? new FlatDarkLaf() : new FlatLightLaf());
        FlatLaf.updateUI();
    }

    public static Color colour(String name) {
        return UIManager.getColor("Parley." + name);
    }

    /** A copy of the graphics that draws smooth shapes and text. Dispose of it. */
    public static Graphics2D smooth(Graphics graphics) {
        Graphics2D copy = (Graphics2D) graphics.create();
        copy.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        copy.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        return copy;
    }

    /** The app's icon: a speech bubble with a tick. */
    public static Image logo(int size) {
        BufferedImage image = new BufferedImage(size, size, BufferedImage.TYPE_INT_ARGB);
        Graphics2D g = smooth(image.getGraphics());
        g.scale(size / 64.0, size / 64.0);
        g.setColor(new Color(0x2b62d9));
        g.fillRoundRect(3, 4, 58, 47, 26, 26);
        g.fillPolygon(new int[] {14, 32, 12}, new int[] {46, 48, 62}, 3);
        g.setColor(Color.WHITE);
        tick(g, 32, 28, 13);
        g.dispose();
        return image;
    }

    static void tick(Graphics2D g, float x, float y, float radius) {
        Path2D path = new Path2D.Float();
        path.moveTo(x - radius, y);
        path.lineTo(x - radius * 0.3f, y + radius * 0.7f);
        path.lineTo(x + radius, y - radius * 0.7f);
        g.setStroke(new BasicStroke(radius * 0.42f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        g.draw(path);
    }
}
