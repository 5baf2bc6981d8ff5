package io.millrace.designer.canvas;

import java.awt.AlphaComposite;
import java.awt.Component;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import org.jspecify.annotations.Nullable;

/** Paints a scene's cells as JGraphX visits them, and what floats above them. */
final class ScenePainter {
    private static final float GHOST_OPACITY = 0.7f;

    private final Scene scene;
    private Selection hovered = Selection.NONE;
    private boolean handleHovered;
    private @Nullable Node ghost;
    private @Nullable Drag drag;

    ScenePainter(Scene scene) {
        this.scene = scene;
    }

    /** Notes what the pointer is over, and returns whether that has changed. */
    boolean hover(Selection item, boolean onHandle) {
        boolean changed = !item.equals(hovered) || onHandle != handleHovered;
        hovered = item;
        handleHovered = onHandle;
        return changed;
    }

    void setGhost(@Nullable Node ghost) {
        this.ghost = ghost;
    }

    boolean hasGhost() {
        return ghost != null;
    }

    void setDrag(@Nullable Drag drag) {
        this.drag = drag;
    }

    /** Returns all that painting a cell's value can touch. */
    Rectangle reach(Object value) {
        Rectangle bounds = value instanceof Node node
                ? scene.card(node.id())
                : scene.route(((Edge) value).id()).bounds();
        return Grid.grown(bounds, CardPainter.OVERHANG);
    }

    void paintCell(Graphics2D g, Component owner, Object value) {
        Selection selection = scene.selection();
        if (value instanceof Node node) {
            Rectangle card = scene.card(node.id());
            CardPainter.paintFrame(
                    g,
                    card,
                    selection.nodes().contains(node.id()),
                    hovered.nodes().contains(node.id()));
            if (drag != null && drag.targets(node.id())) {
                CardPainter.paintHalo(g, card);
            }
            CardPainter.paintContent(g, owner, card, node, scene.detail(node), scene.status(node.id()));
        } else if (value instanceof Edge edge) {
            EdgePainter.paintLine(
                    g,
                    scene.route(edge.id()).points(),
                    edge.tone(),
                    selection.edges().contains(edge.id()),
                    hovered.edges().contains(edge.id()));
        }
    }

    /** Paints the labels. They come after all the lines, so that no line runs through one. */
    void paintLabels(Graphics2D g) {
        if (!CardPainter.isReadable(g)) {
            return;
        }
        Rectangle clip = g.getClipBounds();
        for (Edge edge : scene.edges().values()) {
            Route route = scene.route(edge.id());
            if (!scene.label(edge).isEmpty() && clip.intersects(EdgePainter.labelArea(route))) {
                EdgePainter.paintLabel(
                        g, route, scene.label(edge), scene.selection().edges().contains(edge.id()));
            }
        }
    }

    void paintOverlay(Graphics2D g, Component owner) {
        if (drag != null) {
            drag.paint(g);
        } else {
            for (String id : scene.selection().plus(hovered).nodes()) {
                Node node = scene.nodes().get(id);
                if (node != null && node.hasOutput()) {
                    CardPainter.paintHandle(
                            g, scene.card(id), handleHovered && hovered.nodes().contains(id));
                }
            }
        }
        if (ghost != null) {
            Rectangle card = Grid.cardAt(ghost.position());
            g.setComposite(AlphaComposite.SrcOver.derive(GHOST_OPACITY));
            CardPainter.paintFrame(g, card, true, false);
            CardPainter.paintContent(g, owner, card, ghost, ghost.detail(), null);
        }
    }
}
