package io.millrace.designer.canvas;

import io.millrace.designer.theme.Tone;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.util.List;
import java.util.Optional;

/** Draws a new edge from a node's handle to one of its siblings, or to the place of a new one. */
final class ConnectDrag implements Drag {
    /** A drag that ends this near to its own node was given up. */
    private static final int GIVEN_UP = 16;

    private final Scene scene;
    private final CanvasListener listener;
    private final String from;
    private final Rectangle source;
    private Point pointer;

    ConnectDrag(Scene scene, CanvasListener listener, String from) {
        this.scene = scene;
        this.listener = listener;
        this.from = from;
        source = scene.card(from);
        pointer = Grid.handleOf(source);
    }

    @Override
    public void moveTo(Point point) {
        pointer = point;
    }

    /** Anywhere on a container counts as the container, even on one of its children. */
    private Optional<String> target() {
        Nesting nesting = scene.nesting();
        return scene.picker().nodeAt(pointer).stream()
                .flatMap(node -> nesting.lineage(node.id()))
                .filter(id -> nesting.areSiblings(id, from)
                        && !id.equals(from)
                        && nesting.node(id).hasInput())
                .findFirst();
    }

    @Override
    public boolean targets(String node) {
        return Grid.grown(scene.card(node), CardPainter.OVERHANG).contains(pointer)
                && target().filter(node::equals).isPresent();
    }

    @Override
    public void drop() {
        if (scene.nodes().containsKey(from)) {
            target().ifPresentOrElse(to -> listener.connectRequested(from, to), this::askForNext);
        }
    }

    private void askForNext() {
        String parent = scene.nesting().parentOf(from);
        boolean free = scene.picker().nodeAt(pointer).stream()
                .allMatch(node -> node.id().equals(parent));
        if (free && !Grid.grown(source, GIVEN_UP).contains(pointer)) {
            Point centre = new Point(pointer.x, pointer.y + Grid.CARD_HEIGHT / 2);
            listener.nextRequested(
                    from,
                    new DropSpot(
                            parent,
                            Grid.centredOn(Grid.relative(centre, scene.resting().originOf(parent)))));
        }
    }

    @Override
    public void paint(Graphics2D g) {
        Point start = Grid.handleOf(source);
        Rectangle card = target().map(scene::card).orElse(null);
        if (card != null) {
            Point end = new Point(Grid.handleOf(card).x, card.y);
            EdgePainter.paintLine(
                    g,
                    Router.preview(start, end, List.of(Grid.grown(source, 1), card)),
                    Tone.ACCENT,
                    false,
                    false,
                    false);
        } else {
            g.setColor(Tone.ACCENT.color());
            g.setStroke(new BasicStroke(1.6f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND, 1, new float[] {4, 5}, 0));
            g.draw(new Line2D.Double(start, pointer));
            g.fill(Ink.circle(pointer, 3.5));
        }
        CardPainter.paintHandle(g, source, true);
    }
}
