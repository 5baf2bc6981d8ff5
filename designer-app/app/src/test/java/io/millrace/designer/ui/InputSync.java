package io.millrace.designer.ui;

import static io.millrace.designer.ui.UiDriver.read;

import io.millrace.designer.widget.BackgroundWorker;
import io.millrace.designer.widget.Widgets;
import java.awt.AWTEvent;
import java.awt.AWTException;
import java.awt.Component;
import java.awt.Dialog;
import java.awt.Point;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.AWTEventListener;
import java.awt.event.MouseEvent;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.SwingUtilities;
import org.assertj.swing.timing.Pause;

/**
 * Keeps a UI test in step with the display. A robot's call returns when it has sent its input, which on a busy machine is long
 * before the window has received it, and a new window counts as showing before it can receive any.
 */
final class InputSync {
    private static final Duration MAX_BACKGROUND_WAIT = Duration.ofSeconds(2);
    private static final int POLL_MILLIS = 10;

    private InputSync() {}

    /** Waits until the display has delivered all input so far, and the event thread has handled it and laid out its effects. */
    static void awaitDelivery() {
        if (TestDisplay.isReal()) {
            robot().waitForIdle();
        }
    }

    /** Waits for the input so far, and for the background work that it has started. */
    static void settle() {
        awaitDelivery();
        awaitBackgroundWork();
    }

    /** Waits for validations and previews, whose results move controls about. It does not wait for a run or other long work. */
    static void awaitBackgroundWork() {
        long start = System.nanoTime();
        // Idle twice in a row, since a result may have queued an event that starts new work.
        for (int idle = 0;
                idle < 2 && System.nanoTime() - start < MAX_BACKGROUND_WAIT.toNanos();
                idle = read(() -> BackgroundWorker.isAllIdle() || isRunning()) ? idle + 1 : 0) {
            Pause.pause(idle == 0 ? POLL_MILLIS : 0);
        }
    }

    private static boolean isRunning() {
        return enabledStopButtons().findAny().isPresent();
    }

    /** Stops a run that a failed test has left paused, which would count as background work in every later test. */
    static void stopRuns() {
        UiDriver.act(() -> enabledStopButtons().toList().forEach(stop -> stop.doClick(0)));
    }

    private static Stream<JButton> enabledStopButtons() {
        return Stream.of(Window.getWindows())
                .filter(Window::isShowing)
                .flatMap(Widgets::descendants)
                .filter(part -> part instanceof JButton && "Stop".equals(part.getName()) && part.isEnabled())
                .map(JButton.class::cast);
    }

    /** Moves the pointer to a point of the screen, and returns whether the component's window has seen it arrive. */
    static boolean reaches(Component component, Point point) {
        if (!TestDisplay.isReal()) {
            return true;
        }
        Window window = read(() -> windowOf(component));
        AtomicBoolean arrived = new AtomicBoolean();
        AWTEventListener listener = event -> {
            if (event instanceof MouseEvent mouse && window.equals(windowOf(mouse.getComponent()))) {
                arrived.set(true);
            }
        };
        Toolkit.getDefaultToolkit()
                .addAWTEventListener(listener, AWTEvent.MOUSE_EVENT_MASK | AWTEvent.MOUSE_MOTION_EVENT_MASK);
        try {
            // A pointer that is there already would cause no event.
            robot().mouseMove(point.x + 1, point.y);
            robot().mouseMove(point.x, point.y);
            awaitDelivery();
            if (!arrived.get()) {
                UiDriver.act(() -> moveIfAtOrigin(window));
            }
            return arrived.get();
        } finally {
            Toolkit.getDefaultToolkit().removeAWTEventListener(listener);
        }
    }

    /** With no window manager, Java may report a dialog at the origin after it was centred. A move mends that. */
    private static void moveIfAtOrigin(Window window) {
        if (window instanceof Dialog
                && window.isShowing()
                && window.getLocationOnScreen().equals(new Point())) {
            window.setLocation(1, 1);
        }
    }

    private static Window windowOf(Component component) {
        return component instanceof Window window ? window : SwingUtilities.getWindowAncestor(component);
    }

    private static Robot robot() {
        try {
            return new Robot();
        } catch (AWTException e) {
            throw new IllegalStateException(e);
        }
    }
}
