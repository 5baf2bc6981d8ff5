package io.millrace.designer.canvas;

import io.millrace.designer.theme.Tone;
import java.awt.Point;
import javax.swing.Icon;
import org.jspecify.annotations.Nullable;

/**
 * A card on the canvas.
 *
 * @param icon drawn 20 units wide
 * @param position the top left corner
 * @param problem shown as a badge and in the tool tip
 */
public record Node(
        String id,
        String title,
        String detail,
        Icon icon,
        Tone tone,
        Point position,
        boolean hasInput,
        boolean hasOutput,
        @Nullable String problem) {
    public Node {
        position = new Point(position);
    }

    @Override
    public Point position() {
        return new Point(position);
    }
}
