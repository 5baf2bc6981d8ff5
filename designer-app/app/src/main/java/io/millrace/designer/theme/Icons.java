package io.millrace.designer.theme;

import com.formdev.flatlaf.extras.FlatSVGIcon;
import com.formdev.flatlaf.extras.FlatSVGUtils;
import com.formdev.flatlaf.util.UIScale;
import java.awt.Image;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.swing.Icon;

/** Makes one-colour icons that follow the theme and turn grey on a disabled component. */
public final class Icons {
    // Held here because a logger that nobody refers to is collected, and its level with it.
    private static final Logger SVG_LOG = Logger.getLogger("com.github.weisj.jsvg");

    static {
        // A plugin's broken icon is replaced; the parser's stack trace would only alarm the user.
        SVG_LOG.setLevel(Level.OFF);
    }

    private Icons() {}

    /**
     * Returns an icon of our own set.
     *
     * @throws IllegalArgumentException if the set has no icon of that name
     */
    public static Icon of(String name, int size, Tone tone) {
        URL url = Icons.class.getResource("icons/" + name + ".svg");
        if (url == null) {
            throw new IllegalArgumentException("There is no icon named '" + name + "'");
        }
        return new TintedIcon(new FlatSVGIcon(url).derive(size, size), size, tone);
    }

    /** Draws the window's icon in the sizes that this system uses. Any thread may call it. */
    public static List<Image> forWindow() {
        return FlatSVGUtils.createWindowIconImages(
                Objects.requireNonNull(Icons.class.getResource("icons/millrace.svg")));
    }

    /** Returns a plugin's icon, or the "plugin" icon if it is not valid SVG. Nothing that it links to is loaded. */
    public static Icon ofSvg(byte[] svg, int size, Tone tone) {
        try {
            FlatSVGIcon drawing = new FlatSVGIcon(new ByteArrayInputStream(svg));
            int longest = Math.max(drawing.getIconWidth(), drawing.getIconHeight());
            if (!drawing.hasFound() || longest <= 0) {
                return of("plugin", size, tone);
            }
            return new TintedIcon(drawing.derive(UIScale.scale((float) size) / longest), size, tone);
        } catch (IOException | RuntimeException e) {
            return of("plugin", size, tone);
        }
    }
}
