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
import org.jspecify.annotations.Nullable;

/** Paints nodes. */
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
    /** Below this scale text is a smear, and leaving it out keeps a large diagram quick to paint. */
    private static final double READABLE = 0.3;

    private CardPainter() {}

    static void paintFrame(Graphics2D g, Rectangle card, boolean selected, boolean hovered) {
        g.setColor(Ink.shadow());
        g.fill(Ink.rounded(new Rectangle(card.x, card.y + 2, card.width, card.height), 0, RADIUS));
        Color resting = hovered ? ColorFunctions.mix(Tone.MUTED.color(), Ink.border(), 0.5f) : Ink.border();
        Ink.box(g, card, RADIUS, Ink.card(), selected ? Tone.ACCENT.color() : resting, selected ? 2 : 1);
    }

    static void paintContent(
            Graphics2D g, Component owner, Rectangle card, Node node, String detail, @Nullable NodeStatus status) {
        Rectangle tile = new Rectangle(card.x + PADDING, card.y + (card.height - TILE) / 2, TILE, TILE);
        g.setColor(Ink.faded(node.tone(), Theme.current() == Theme.DARK ? 0.18f : 0.12f));
        g.fill(Ink.rounded(tile, 0, 7));
        paintIcon(g, owner, tile, node.icon());
        boolean hasBar = status != null && status.percent() >= 0;
        if (isReadable(g)) {
            paintText(g, card.x + TEXT_LEFT, card.y - (hasBar ? 3 : 0), node.title(), detail);
        }
        if (status != null) {
            if (hasBar) {
                paintBar(g, card, status.percent());
            }
            Badge.of(status.state()).paint(g, card, 0);
        }
        if (node.problem() != null) {
            Badge.PROBLEM.paint(g, card, status == null ? 0 : 1);
        }
    }

    static boolean isReadable(Graphics2D g) {
        return g.getTransform().getScaleX() >= READABLE;
    }

    private static void paintIcon(Graphics2D target, Component owner, Rectangle tile, Icon icon) {
        Graphics2D g = (Graphics2D) target.create();
        g.translate(tile.x + (TILE - ICON) / 2, tile.y + (TILE - ICON) / 2);
        double scale = (double) ICON / Math.max(1, icon.getIconWidth());
        g.scale(scale, scale);
        icon.paintIcon(owner, g, 0, 0);
        g.dispose();
    }

    private static void paintText(Graphics2D g, int left, int top, String title, String detail) {
        g.setColor(Tone.TEXT.color());
        g.setFont(Ink.heavy(TITLE_SIZE));
        Ink.write(g, title, left, top + (detail.isEmpty() ? 33 : 25), TEXT_WIDTH);
        g.setColor(Tone.MUTED.color());
        g.setFont(Ink.plain(DETAIL_SIZE));
        Ink.write(g, detail, left, top + 42, TEXT_WIDTH);
    }

    private static void paintBar(Graphics2D g, Rectangle card, int percent) {
        Rectangle bar = new Rectangle(card.x + TEXT_LEFT, card.y + card.height - 11, TEXT_WIDTH, 3);
        g.setColor(Ink.faded(Tone.MUTED, 0.25f));
        g.fill(Ink.rounded(bar, 0, 1.5));
        bar.width = bar.width * Math.min(100, percent) / 100;
        g.setColor(Tone.ACCENT.color());
        g.fill(Ink.rounded(bar, 0, 1.5));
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

    /** Marks the card that an edge would end at. */
    static void paintHalo(Graphics2D g, Rectangle card) {
        g.setColor(Ink.faded(Tone.ACCENT, 0.25f));
        g.setStroke(Ink.pen(4));
        g.draw(Ink.rounded(card, -2, RADIUS));
        g.setColor(Tone.ACCENT.color());
        g.setStroke(Ink.pen(2));
        g.draw(Ink.rounded(card, 1, RADIUS));
    }

    /** Returns where the field for renaming goes. */
    static Rectangle titleField(Rectangle card) {
        return new Rectangle(card.x + TEXT_LEFT - 6, card.y + 8, TEXT_WIDTH + 8, card.height - 16);
    }
}
