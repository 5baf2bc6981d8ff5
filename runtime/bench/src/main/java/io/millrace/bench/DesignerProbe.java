package io.millrace.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.AWTEvent;
import java.awt.AWTException;
import java.awt.Component;
import java.awt.Container;
import java.awt.EventQueue;
import java.awt.Frame;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.event.InputEvent;
import java.awt.event.MouseEvent;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.SwingUtilities;

/**
 * A Java agent for the designer benchmark. It waits for the window, operates it as a user would, prints one measurement
 * per line, and ends the process.
 */
public final class DesignerProbe {
    static final String USABLE = "usable";

    private static final long TIMEOUT_SECONDS = 600;
    private static final int POLL_MILLIS = 5;
    private static final int DRAG_SECONDS = 4;
    private static final int WELCOME_SECONDS = 2;

    private final JFrame window;

    private DesignerProbe(JFrame window) {
        this.window = window;
    }

    /** The argument is {@code start}, {@code begin}, {@code drag} or {@code run}, a colon, and the title's start. */
    public static void premain(String argument) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
        Thread thread = new Thread(() -> {
            int status = 1;
            try {
                int colon = argument.indexOf(':');
                work(argument.substring(0, colon), argument.substring(colon + 1), deadline);
                status = 0;
            } catch (ExecutionException | InterruptedException | TimeoutException | AWTException e) {
                System.err.println("error: " + e);
            } finally {
                Runtime.getRuntime().halt(status);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private static void work(String job, String title, long deadline)
            throws ExecutionException, InterruptedException, TimeoutException, AWTException {
        // Asking the event thread any sooner would start it, and do a part of the program's work on another core.
        while (!hasEventThread()) {
            pause(deadline);
        }
        awaitUsable(title, deadline);
        DesignerProbe probe =
                new DesignerProbe(onEventThread(() -> windowOf(title)).orElseThrow());
        report(USABLE);
        if (job.equals("begin")) {
            probe.begin(title, deadline);
        } else if (job.equals("drag")) {
            probe.drag();
        } else if (job.equals("run")) {
            probe.run(deadline);
        }
    }

    private static void awaitUsable(String title, long deadline)
            throws ExecutionException, InterruptedException, TimeoutException {
        while (onEventThread(() -> usableWindow(title)).isEmpty()) {
            pause(deadline);
        }
    }

    private static boolean hasEventThread() {
        Thread[] threads = new Thread[64];
        return Stream.of(threads)
                .limit(Thread.enumerate(threads))
                .anyMatch(thread -> thread.getName().startsWith("AWT-EventQueue"));
    }

    private static Optional<JFrame> windowOf(String title) {
        return Stream.of(Frame.getFrames())
                .filter(frame -> frame.isShowing() && frame.getTitle().startsWith(title))
                .map(JFrame.class::cast)
                .findFirst();
    }

    /** A window is usable when it is painted, its lists are filled, and the event thread has nothing waiting. */
    private static Optional<JFrame> usableWindow(String title) {
        Toolkit toolkit = Toolkit.getDefaultToolkit();
        Optional<JFrame> found = windowOf(title)
                .filter(frame -> toolkit.getSystemEventQueue().peekEvent() == null)
                .filter(frame -> !showsEmptyList(frame));
        found.ifPresent(frame -> {
            frame.getRootPane().paintImmediately(frame.getRootPane().getBounds());
            toolkit.sync();
        });
        return found;
    }

    private static boolean showsEmptyList(Container whole) {
        if (whole instanceof JList<?> list) {
            return list.getModel().getSize() == 0;
        }
        for (Component part : whole.getComponents()) {
            if (part.isVisible() && part instanceof Container inner && showsEmptyList(inner)) {
                return true;
            }
        }
        return false;
    }

    /** Measures the longest wait for the event thread on the welcome screen, and then the wait for a new package. */
    private void begin(String title, long deadline) throws ExecutionException, InterruptedException, TimeoutException {
        long start = System.nanoTime();
        long longest = 0;
        while (System.nanoTime() - start < TimeUnit.SECONDS.toNanos(WELCOME_SECONDS)) {
            long asked = System.nanoTime();
            onEventThread(() -> true);
            longest = Math.max(longest, System.nanoTime() - asked);
            pause(deadline);
        }
        report(longest / 1e6);
        JButton button = onEventThread(() -> find(JButton.class, "New Package"));
        long clicked = System.nanoTime();
        EventQueue.invokeLater(() -> button.doClick(0));
        awaitUsable(title, deadline);
        report((System.nanoTime() - clicked) / 1e6);
    }

    /** Each frame is a real move of the mouse, handled, painted and on the screen before the next. */
    private void drag() throws ExecutionException, InterruptedException, TimeoutException, AWTException {
        Semaphore dragged = new Semaphore(0);
        Toolkit toolkit = Toolkit.getDefaultToolkit();
        toolkit.addAWTEventListener(
                event -> dragged.release(event.getID() == MouseEvent.MOUSE_DRAGGED ? 1 : 0),
                AWTEvent.MOUSE_MOTION_EVENT_MASK);
        Thread.sleep(2_000);
        Point grip = onEventThread(this::gripInView);
        Robot robot = new Robot();
        robot.mouseMove(grip.x, grip.y);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        long start = System.nanoTime();
        int frames = 0;
        for (; System.nanoTime() - start < TimeUnit.SECONDS.toNanos(DRAG_SECONDS); frames++) {
            robot.mouseMove(grip.x + 20 + frames % 40 * 4, grip.y + 20 + frames % 40 * 2);
            if (!dragged.tryAcquire(10, TimeUnit.SECONDS)) {
                throw new TimeoutException("The mouse did not reach the window");
            }
            // The first call may be ahead of the repaint that the move has asked for.
            onEventThread(() -> true);
            onEventThread(Executors.callable(toolkit::sync, true));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
        // The asterisk for unsaved changes proves that a task was moved.
        while (!onEventThread(window::getTitle).contains("*")) {
            pause(deadline);
        }
        report(frames / seconds);
    }

    private Point gripInView() throws ReflectiveOperationException {
        JComponent canvas = find(JComponent.class, "control-flow");
        Rectangle middle = new Rectangle(
                canvas.getWidth() / 4, canvas.getHeight() / 4, canvas.getWidth() / 3, canvas.getHeight() / 3);
        for (int task = 0; ; task++) {
            Point grip =
                    (Point) canvas.getClass().getMethod("grip", String.class).invoke(canvas, "Task " + task);
            if (middle.contains(grip)) {
                SwingUtilities.convertPointToScreen(grip, canvas);
                return grip;
            }
        }
    }

    /** Measures the longest wait for the event thread during a run, including queued events and GC pauses. */
    private void run(long deadline) throws ExecutionException, InterruptedException, TimeoutException {
        JLabel status = onEventThread(() -> find(JLabel.class, "status"));
        Thread.sleep(2_000);
        EventQueue.invokeLater(() -> find(JButton.class, "Run").doClick(0));
        long longest = 0;
        for (String text = ""; !text.startsWith("Succeeded"); ) {
            long asked = System.nanoTime();
            text = onEventThread(status::getText);
            longest = Math.max(longest, System.nanoTime() - asked);
            pause(deadline);
        }
        report(longest / 1e6);
        ManagementFactory.getMemoryMXBean().gc();
        report(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6);
    }

    private <C> C find(Class<C> type, String name) {
        return within(window)
                .filter(part -> name.equals(part.getName()) && type.isInstance(part))
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    private static Stream<Component> within(Component whole) {
        Component[] parts = whole instanceof Container container ? container.getComponents() : new Component[0];
        return Stream.concat(Stream.of(whole), Stream.of(parts).flatMap(DesignerProbe::within));
    }

    private static <T> T onEventThread(Callable<T> question) throws ExecutionException, InterruptedException {
        FutureTask<T> task = new FutureTask<>(question);
        EventQueue.invokeLater(task);
        return task.get();
    }

    private static void pause(long deadline) throws InterruptedException, TimeoutException {
        if (System.nanoTime() - deadline > 0) {
            throw new TimeoutException("The window did not get there");
        }
        Thread.sleep(POLL_MILLIS);
    }

    /** Millrace sends {@code System.out} to stderr. */
    private static void report(Object line) {
        new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8).println(line);
    }
}
