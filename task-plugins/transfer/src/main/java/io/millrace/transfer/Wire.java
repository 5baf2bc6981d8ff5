package io.millrace.transfer;

import io.millrace.api.MillraceException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The sockets to one server. They are all closed on Stop, and when a call makes no progress within the time-out: a socket's own
 * time-out does not cover writing, nor an SSH server that keeps the session alive and answers nothing.
 */
final class Wire implements AutoCloseable {
    private static final long POLL_MILLIS = 50;
    private static final int LONGEST_REPLY = 300;

    private final Endpoint endpoint;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Thread watcher = new Thread(this::watch, "File transfer time-out");
    private volatile boolean waiting;
    private volatile long lastProgress;
    private volatile boolean timedOut;
    private volatile boolean closed;

    /** Something that waits for the server. */
    interface Call<T> {
        T run() throws IOException;
    }

    Wire(Endpoint endpoint) {
        this.endpoint = endpoint;
        watcher.setDaemon(true);
        watcher.start();
    }

    private void watch() {
        try {
            while (!waiting
                    || System.nanoTime() - lastProgress < endpoint.timeout().toNanos()) {
                Thread.sleep(POLL_MILLIS);
            }
            timedOut = true;
            close();
        } catch (InterruptedException ended) {
            // The wire has been closed.
        }
    }

    <T> T await(Call<T> call) throws IOException {
        progress();
        waiting = true;
        try {
            return call.run();
        } finally {
            waiting = false;
        }
    }

    void progress() {
        lastProgress = System.nanoTime();
    }

    Socket adopt(Socket socket) throws IOException {
        sockets.removeIf(Socket::isClosed);
        sockets.add(socket);
        if (closed) {
            socket.close();
        }
        return socket;
    }

    /** Returns a failure to connect, worded. */
    MillraceException cannotConnect(Exception cause) {
        return new MillraceException("Cannot connect to " + endpoint + ": " + explain(cause), cause);
    }

    String explain(Exception failure) {
        List<Throwable> chain = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .toList();
        Predicate<Class<?>> has = type -> chain.stream().anyMatch(type::isInstance);
        String detail = quote(chain.get(chain.size() - 1));
        if (timedOut || has.test(SocketTimeoutException.class)) {
            return "the server did not answer in time. Check the port, the protocol and any firewall, or raise the time-out.";
        }
        if (closed) {
            throw new CancellationException();
        }
        if (failure instanceof FileServer.Refusal) {
            return "the server answered " + detail + ". Check the path and the account's rights.";
        }
        if (has.test(UnknownHostException.class)) {
            return "there is no such server. Check its name.";
        }
        if (has.test(ConnectException.class) || has.test(NoRouteToHostException.class)) {
            return "the server cannot be reached. Check its name and port, and that no firewall is in the way.";
        }
        if (has.test(GeneralSecurityException.class)) {
            return "its certificate is not accepted: " + detail + ". Use the name that is in the certificate and, if a"
                    + " private authority issued it, choose that authority's file as the trusted certificate.";
        }
        return "the exchange broke off: " + detail + ". Check the port and the protocol, or try again.";
    }

    private static String quote(Throwable cause) {
        String words = Objects.requireNonNullElse(
                        cause.getMessage(), cause.getClass().getSimpleName())
                .replaceAll("[\\s\\p{Cntrl}]+", " ")
                .strip();
        return '"' + words.substring(0, Math.min(words.length(), LONGEST_REPLY)) + '"';
    }

    @Override
    public void close() {
        closed = true;
        watcher.interrupt();
        for (Socket socket : sockets) {
            try {
                socket.close();
            } catch (IOException ignored) {
                // Nothing more is wanted from it.
            }
        }
    }
}
