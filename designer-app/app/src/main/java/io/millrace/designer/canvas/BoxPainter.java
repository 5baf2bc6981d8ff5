package io.millrace.designer.canvas;

import com.formdev.flatlaf.util.ColorFunctions;
import io.millrace.designer.theme.Tone;
import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics2D;
import java.awt.Rectangle;

/** Paints expanded containers, without their children. */
final class BoxPainter {
    private static final String HINT = "Drag tasks here";
    private static final int ICON_LEFT = 14;
    private static final int TEXT_LEFT = 42;
    private static final int TEXT_RIGHT = 38;
    private static final int BASELINE = 27;
    private static final int DETAIL_GAP = 12;
    private static final int LEAST_DETAIL_BESIDE = 180;
    private static final int UPPER_BASELINE = 20;
    private static final int LOWER_BASELINE = 35;
    private static final int BAR_GAP = 6;
    private static final int WIDEST_FIELD = 280;

    /** Where a header's texts go, measured from the container's corner. */
    record Header(int titleBaseline, int detailLeft, int detailBaseline, int detailRoom) {
        /** The detail's length has no say, or the header would jump about as a run's figures change. */
        static Header of(int room, int titleWidth, boolean hasDetail) {
            int taken = titleWidth + DETAIL_GAP;
            return hasDetail && room - taken < LEAST_DETAIL_BESIDE
                    ? new Header(UPPER_BASELINE, TEXT_LEFT, LOWER_BASELINE, room)
                    : new Header(BASELINE, TEXT_LEFT + taken, BASELINE, Math.max(0, room - taken));
        }
    }

    private BoxPainter() {}

    /** Paints a container that lies in {@code depth} others. Tints alternate, so that each stands out from its parent. */
    static void paint(Graphics2D target, Component owner, Look look, long depth, boolean hinted) {
        Rectangle box = look.bounds();
        Color tint = look.disabled()
                ? Tone.MUTED.color()
                : ColorFunctions.mix(Tone.ACCENT.color(), Tone.MUTED.color(), 0.4f);
        CardPainter.paintFrame(
                target, look, ColorFunctions.mix(tint, Ink.background(), depth % 2 == 0 ? 0.08f : 0.025f));
        Graphics2D g = Ink.paleIf(look.disabled(), target);
        CardPainter.paintIcon(g, owner, look, box.x + ICON_LEFT, box.y + 12);
        int room = box.width - TEXT_LEFT - TEXT_RIGHT;
        int titleWidth = (int) Ink.width(look.node().title(), Ink.heavy(CardPainter.TITLE_SIZE));
        Header header = Header.of(room, titleWidth, !look.detail().isEmpty());
        int detailBaseline = box.y + header.detailBaseline();

        CardPainter.writeTitle(g, look, box.x + TEXT_LEFT, box.y + header.titleBaseline(), room);
        CardPainter.writeDetail(g, look, box.x + header.detailLeft(), detailBaseline, header.detailRoom());
        if (hinted) {
            g.setColor(Ink.faded(Tone.MUTED, 0.8f));
            g.setFont(Ink.plain(12));
            Ink.writeCentred(g, HINT, box.getCenterX(), Box.body(box).getCenterY(), box.width);
        }
        CardPainter.paintBar(g, new Rectangle(box.x + TEXT_LEFT, detailBaseline + BAR_GAP, room, 3), look.percent());
        g.dispose();
        CardPainter.paintChevron(target, look);
    }

    /** Returns where the field for renaming goes. */
    static Rectangle titleField(Rectangle box) {
        return new Rectangle(
                box.x + TEXT_LEFT - 6,
                box.y + 8,
                Math.min(WIDEST_FIELD, box.width - TEXT_LEFT - TEXT_RIGHT + 8),
                Box.HEADER - 13);
    }
}
