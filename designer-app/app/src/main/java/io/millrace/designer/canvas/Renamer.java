package io.millrace.designer.canvas;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Insets;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import javax.swing.JComponent;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import org.jspecify.annotations.Nullable;

/** The field in which a node's title is edited in place. Enter or leaving the field commits; Escape cancels. */
final class Renamer {
    private static final float LEAST_ZOOM = 0.8f;

    private final JComponent focusHome;
    private final JComponent sheet;
    private final Scene scene;
    private final Camera camera;
    private final CanvasListener listener;
    private @Nullable Editing editing;

    private record Editing(String node, JTextField field) {}

    Renamer(JComponent focusHome, Surface surface, Scene scene, CanvasListener listener) {
        this.focusHome = focusHome;
        this.scene = scene;
        this.listener = listener;
        sheet = surface.getGraphControl();
        camera = surface.camera();
    }

    void start(String id) {
        commit();
        Node node = scene.nodes().get(id);
        if (node == null) {
            return;
        }
        camera.reveal(node.isExpanded() ? titleField(id) : scene.card(id));
        JTextField field = new JTextField(node.title());
        field.setName("rename");
        field.getAccessibleContext().setAccessibleName("Name");
        field.setMargin(new Insets(0, 5, 0, 5));
        field.addActionListener(event -> commit());
        field.registerKeyboardAction(event -> close(), KeyStroke.getKeyStroke("ESCAPE"), JComponent.WHEN_FOCUSED);
        field.addFocusListener(new FocusAdapter() {
            @Override
            public void focusLost(FocusEvent event) {
                if (!event.isTemporary() && field.getParent() != null) {
                    commit();
                }
            }
        });
        editing = new Editing(id, field);
        sheet.add(field);
        follow();
        field.selectAll();
        field.requestFocusInWindow();
    }

    /** Keeps the field on its node after a zoom or a new diagram, and closes it if the node has gone. */
    void follow() {
        if (editing == null) {
            return;
        }
        if (!scene.nodes().containsKey(editing.node())) {
            close();
            return;
        }
        Rectangle area = titleField(editing.node());
        // The field stops shrinking with its card while it can still be read.
        float scale = (float) Math.max(camera.scale(), UIScale.scale(LEAST_ZOOM));
        Point corner = camera.toPixels(area.getLocation());
        editing.field().setFont(Ink.heavy(CardPainter.TITLE_SIZE * scale));
        editing.field().setBounds(corner.x, corner.y, Math.round(area.width * scale), Math.round(area.height * scale));
    }

    private Rectangle titleField(String id) {
        Rectangle bounds = scene.card(id);
        return scene.nesting().node(id).isExpanded() ? BoxPainter.titleField(bounds) : CardPainter.titleField(bounds);
    }

    void commit() {
        Editing finished = editing;
        if (finished == null) {
            return;
        }
        close();
        Node node = scene.nodes().get(finished.node());
        String title = finished.field().getText().strip();
        if (node != null && !title.isEmpty() && !title.equals(node.title())) {
            listener.renameRequested(node.id(), title);
        }
    }

    private void close() {
        if (editing != null) {
            JTextField field = editing.field();
            editing = null;
            if (field.isFocusOwner()) {
                focusHome.requestFocusInWindow();
            }
            sheet.remove(field);
            sheet.repaint();
        }
    }
}
