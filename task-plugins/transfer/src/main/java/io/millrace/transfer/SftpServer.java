package io.millrace.transfer;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import com.jcraft.jsch.SftpProgressMonitor;
import io.millrace.api.MillraceException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A server that speaks SFTP. JSch reads wildcards in every path but a new folder's, so those paths are quoted. */
final class SftpServer implements FileServer {
    private final SftpConnection.Settings settings;
    private final Wire wire;
    private @Nullable ChannelSftp channel;

    private interface Request<T> {
        T send(ChannelSftp sftp) throws SftpException, IOException;
    }

    private interface Command {
        void send(ChannelSftp sftp) throws SftpException, IOException;
    }

    SftpServer(SftpConnection.Settings settings) {
        this.settings = settings;
        this.wire = new Wire(settings.endpoint());
    }

    @Override
    public String connect() {
        SshSessions.SignedIn session = SshSessions.open(settings, wire);
        channel = session.channel();
        return "Connected to " + settings.endpoint() + " and signed in as " + settings.user() + ". Its host key is "
                + session.fingerprint() + ".";
    }

    @Override
    public String explain(IOException failure) {
        return wire.explain(failure);
    }

    private <T> T ask(Request<T> request) throws IOException {
        return wire.await(() -> {
            try {
                return request.send(Objects.requireNonNull(channel));
            } catch (SftpException e) {
                // JSch wraps whatever is thrown beneath it, by our own streams too.
                if (e.getCause() instanceof MillraceException || e.getCause() instanceof CancellationException) {
                    throw (RuntimeException) e.getCause();
                }
                throw e.getCause() == null ? new Refusal(String.valueOf(e.getMessage())) : new IOException(e);
            }
        });
    }

    private void tell(Command command) throws IOException {
        ask(sftp -> {
            command.send(sftp);
            return true;
        });
    }

    private static String quoted(String path) {
        return path.replaceAll("[\\\\*?]", "\\\\$0");
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        Map<String, SftpATTRS> listed = new LinkedHashMap<>();
        tell(sftp -> sftp.ls(quoted(RemotePaths.join(folder, ".")), entry -> {
            wire.progress();
            listed.put(entry.getFilename(), entry.getAttrs());
            return ChannelSftp.LsEntrySelector.CONTINUE;
        }));
        List<Entry> entries = new ArrayList<>();
        for (Map.Entry<String, SftpATTRS> entry : listed.entrySet()) {
            String name = entry.getKey();
            if (entry.getValue().isLink()) {
                find(RemotePaths.join(folder, name))
                        .ifPresent(target -> entries.add(new Entry(name, target.isFolder(), target.size())));
            } else {
                entries.add(entry(name, entry.getValue()));
            }
        }
        return entries;
    }

    private static Entry entry(String name, SftpATTRS attributes) {
        boolean sized = (attributes.getFlags() & SftpATTRS.SSH_FILEXFER_ATTR_SIZE) != 0;
        return new Entry(name, attributes.isDir(), sized ? attributes.getSize() : Entry.UNKNOWN_SIZE);
    }

    @Override
    public Optional<Entry> find(String path) throws IOException {
        try {
            return Optional.of(entry(RemotePaths.name(path), ask(sftp -> sftp.stat(quoted(path)))));
        } catch (Refusal notThere) {
            return Optional.empty();
        }
    }

    @Override
    public void read(String path, OutputStream to) throws IOException {
        tell(sftp -> sftp.get(quoted(path), to, new Progress(wire)));
    }

    @Override
    public void write(String path, InputStream from) throws IOException {
        try {
            tell(sftp -> sftp.put(from, quoted(path), new Progress(wire)));
        } catch (Refusal refusal) {
            // JSch leaves the replies to its other writes unread, and would take them for those to later commands.
            channel = wire.await(() -> SshSessions.reopen(Objects.requireNonNull(channel)));
            throw refusal;
        }
    }

    @Override
    public void rename(String path, String newPath) throws IOException {
        tell(sftp -> sftp.rename(quoted(path), quoted(newPath)));
    }

    @Override
    public void delete(String path) throws IOException {
        tell(sftp -> sftp.rm(quoted(path)));
    }

    @Override
    public void makeFolder(String path) throws IOException {
        tell(sftp -> sftp.mkdir(path));
    }

    @Override
    public void removeFolder(String path) throws IOException {
        tell(sftp -> sftp.rmdir(quoted(path)));
    }

    /** With its socket closed, the session's own thread ends it. */
    @Override
    public void close() {
        wire.close();
    }

    private record Progress(Wire wire) implements SftpProgressMonitor {
        @Override
        public void init(int operation, String source, String target, long size) {}

        @Override
        public boolean count(long bytes) {
            wire.progress();
            return true;
        }

        @Override
        public void end() {}
    }
}
