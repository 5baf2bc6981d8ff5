package io.millrace.designer.canvas;

import com.formdev.flatlaf.util.ColorFunctions;
import io.millrace.designer.theme.Theme;
import io.millrace.designer.theme.Tone;
import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.geom.Path2D;
import javax.swing.Icon;
import javax.swing.JLabel;

/** Paints cards, and the parts that containers share with them. */
final class CardPainter {
    /** How far a badge, handle or halo reaches beyond its card. */
    static final int OVERHANG = 12;

    static final float TITLE_SIZE = 13;

    private static final float DETAIL_SIZE = 12;
    private static final int RADIUS = 9;
    private static final int PADDING = 10;
    private static final int TILE = 36;
    private static final int ICON = 20;
    private static final int TEXT_LEFT = 2 * PADDING + TILE;
    private static final int TEXT_WIDTH = Grid.CARD_WIDTH - TEXT_LEFT - PADDING - 2;
    private static final int BOLT_ROOM = 12;
    private static final int CHEVRON_ROOM = 22;

    /** An icon turns grey on a disabled component. */
    private static final Component DISABLED_OWNER = new JLabel();

    static {
        DISABLED_OWNER.setEnabled(false);
    }

    private CardPainter() {}

    static void paint(Graphics2D target, Component owner, Look look) {
        Rectangle card = look.bounds();
        Node node = look.node();
        if (!look.disabled()) {
            target.setColor(Ink.shadow());
            target.fill(Ink.rounded(new Rectangle(card.x, card.y + 2, card.width, card.height), 0, RADIUS));
        }
        paintFrame(target, look, look.disabled() ? Ink.background() : Ink.card());
        Graphics2D g = Ink.paleIf(look.disabled(), target);
        Rectangle tile = new Rectangle(card.x + PADDING, card.y + (card.height - TILE) / 2, TILE, TILE);
        g.setColor(
                Ink.faded(look.disabled() ? Tone.MUTED : node.tone(), Theme.current() == Theme.DARK ? 0.18f : 0.12f));
        g.fill(Ink.rounded(tile, 0, 7));
        paintIcon(g, owner, look, tile.x + (TILE - ICON) / 2, tile.y + (TILE - ICON) / 2);
        int titleRoom = TEXT_WIDTH - (node.isContainer() ? CHEVRON_ROOM : 0);
        int detailRoom = TEXT_WIDTH - (node.has(Node.Mark.HANDLERS) ? BOLT_ROOM : 0);
        int top = card.y - (look.percent() >= 0 ? 3 : 0);
        writeTitle(g, look, card.x + TEXT_LEFT, top + (look.detail().isEmpty() ? 33 : 25), titleRoom);
        writeDetail(g, look, card.x + TEXT_LEFT, top + 42, Math.min(titleRoom, detailRoom));
        paintBar(g, new Rectangle(card.x + TEXT_LEFT, card.y + card.height - 11, detailRoom, 3), look.percent());
        g.dispose();
        if (node.isContainer()) {
            paintChevron(target, look);
        }
    }

    static void paintFrame(Graphics2D g, Look look, Color fill) {
        Rectangle bounds = look.bounds();
        int radius = radiusOf(look);
        boolean paused = look.is(RunState.PAUSED);
        if (paused) {
            // The ring shows the selection, whose place on the border the pause has taken.
            g.setColor(look.selected() ? Ink.faded(Tone.ACCENT, 0.6f) : Ink.faded(Tone.WARNING, 0.25f));
            g.fill(Ink.rounded(bounds, -3, radius));
        }
        float width = paused || look.selected() ? 2 : 1;
        if (look.disabled()) {
            g.setColor(fill);
            g.fill(Ink.rounded(bounds, 0, radius));
            g.setColor(borderOf(look));
            g.setStroke(Ink.dashedPen(width));
            g.draw(Ink.rounded(bounds, width / 2, radius));
        } else {
            Ink.box(g, bounds, radius, fill, borderOf(look), width);
        }
    }

    private static Color borderOf(Look look) {
        if (look.is(RunState.PAUSED)) {
            return Tone.WARNING.color();
        }
        if (look.selected() || (look.node().isExpanded() && look.is(RunState.RUNNING))) {
            return Tone.ACCENT.color();
        }
        return look.hovered() || look.disabled()
                ? ColorFunctions.mix(Tone.MUTED.color(), Ink.border(), 0.5f)
                : Ink.border();
    }

    private static int radiusOf(Look look) {
        return look.node().isExpanded() ? Box.RADIUS : RADIUS;
    }

    static void paintIcon(Graphics2D target, Component owner, Look look, int left, int top) {
        Icon icon = look.node().icon();
        Graphics2D g = (Graphics2D) target.create();
        g.translate(left, top);
        double scale = (double) ICON / Math.max(1, icon.getIconWidth());
        g.scale(scale, scale);
        icon.paintIcon(look.disabled() ? DISABLED_OWNER : owner, g, 0, 0);
        g.dispose();
    }

    /** Only a node that is itself disabled is struck out, which shows where to enable it again. */
    static void writeTitle(Graphics2D g, Look look, int left, int baseline, int room) {
        g.setColor((look.disabled() ? Tone.MUTED : Tone.TEXT).color());
        g.setFont(Ink.heavy(TITLE_SIZE));
        String written = Ink.write(g, look.node().title(), left, baseline, room);
        if (look.node().has(Node.Mark.DISABLED)) {
            g.fillRect(left, baseline - 5, (int) Ink.width(written, g.getFont()), 1);
        }
    }

    static void writeDetail(Graphics2D g, Look look, int left, int baseline, int room) {
        g.setColor(Tone.MUTED.color());
        g.setFont(Ink.plain(DETAIL_SIZE));
        Ink.write(g, look.detail(), left, baseline, room);
    }

    /** Paints nothing for a negative percentage. */
    static void paintBar(Graphics2D g, Rectangle bar, int percent) {
        if (percent >= 0) {
            g.setColor(Ink.faded(Tone.MUTED, 0.25f));
            g.fill(Ink.rounded(bar, 0, 1.5));
            g.setColor(Tone.ACCENT.color());
            g.fill(Ink.rounded(new Rectangle(bar.x, bar.y, bar.width * percent / 100, bar.height), 0, 1.5));
        }
    }

    static void paintChevron(Graphics2D g, Look look) {
        Point centre = Box.chevron(look.bounds(), look.node().isExpanded());
        double rise = look.node().isExpanded() ? 2.25 : -2.25;
        Path2D chevron = new Path2D.Double();
        chevron.moveTo(centre.x - 4.5, centre.y + rise);
        chevron.lineTo(centre.x, centre.y - rise);
        chevron.lineTo(centre.x + 4.5, centre.y + rise);
        g.setColor((look.hovered() ? Tone.TEXT : Tone.MUTED).color());
        g.setStroke(Ink.pen(1.4f));
        g.draw(chevron);
    }

    /** Paints the knob that an edge is drawn from: a disc with a downward arrow. */
    static void paintHandle(Graphics2D g, Rectangle card, boolean hovered) {
        Point centre = Grid.handleOf(card);
        double radius = hovered ? 9 : 7.5;
        g.setColor(Ink.background());
        g.fill(Ink.circle(centre, radius + 1.5));
        g.setColor(Tone.ACCENT.color());
        g.fill(Ink.circle(centre, radius));
        Path2D arrow = new Path2D.Double();
        arrow.moveTo(centre.x, centre.y - 3.5);
        arrow.lineTo(centre.x, centre.y + 3.5);
        arrow.moveTo(centre.x - 3, centre.y + 0.5);
        arrow.lineTo(centre.x, centre.y + 3.5);
        arrow.lineTo(centre.x + 3, centre.y + 0.5);
        g.setColor(Color.WHITE);
        g.setStroke(Ink.pen(1.5f));
        g.draw(arrow);
    }

    /** Marks the node that an edge would end at, or that a drop would land in. */
    static void paintHalo(Graphics2D g, Look look) {
        g.setColor(Ink.faded(Tone.ACCENT, 0.25f));
        g.setStroke(Ink.pen(4));
        g.draw(Ink.rounded(look.bounds(), -2, radiusOf(look)));
        g.setColor(Tone.ACCENT.color());
        g.setStroke(Ink.pen(2));
        g.draw(Ink.rounded(look.bounds(), 1, radiusOf(look)));
    }

    /** Returns where the field for renaming goes. */
    static Rectangle titleField(Rectangle card) {
        return new Rectangle(card.x + TEXT_LEFT - 6, card.y + 8, TEXT_WIDTH + 8, card.height - 16);
    }
}
