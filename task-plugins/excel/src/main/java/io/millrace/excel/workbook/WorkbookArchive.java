package io.millrace.excel.workbook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.excel.sheet.DamagedWorkbookException;
import io.millrace.excel.sheet.WorkbookErrors;
import io.millrace.toolkit.xml.XmlTree;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * The ZIP archive of an .xlsx, .xlsb or .ods workbook. It gives access to the parts (the files in the archive) and
 * their relationships, and holds edits in memory until the parts are copied out.
 */
public final class WorkbookArchive implements AutoCloseable {
    /** Sheets compress about ten to one, and a ZIP bomb about a thousand to one. */
    private static final int MAX_COMPRESSION_RATIO = 200;

    private static final long MIN_BOMB_BYTES = 16 << 20;
    private static final long MAX_BYTES_IN_MEMORY = 32 << 20;

    /** A reference from one part to another. */
    public record Relationship(String id, String part) {}

    private final Path file;
    private final @Nullable ZipFile zip;
    private final Map<String, ZipEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> added = new LinkedHashMap<>();
    private final Map<String, Element> edited = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private WorkbookArchive(Path file, @Nullable ZipFile zip) {
        this.file = file;
        this.zip = zip;
    }

    public static WorkbookArchive empty(Path file) {
        return new WorkbookArchive(file, null);
    }

    static WorkbookArchive of(Path file) throws IOException {
        ZipFile zip = new ZipFile(file.toFile());
        WorkbookArchive archive = new WorkbookArchive(file, zip);
        zip.stream().filter(entry -> !entry.isDirectory()).forEach(entry -> archive.entries.put(nameOf(entry), entry));
        long unpacked =
                archive.entries.values().stream().mapToLong(ZipEntry::getSize).sum();
        if (unpacked > MIN_BOMB_BYTES
                && unpacked / MAX_COMPRESSION_RATIO > file.toFile().length()) {
            zip.close();
            throw WorkbookErrors.cannotRead(
                    file,
                    "it would unpack to more than " + MAX_COMPRESSION_RATIO
                            + " times its size, as an archive bomb does. Check where it came from.");
        }
        return archive;
    }

    /** Some programs write Windows paths, or start them with a slash. */
    private static String nameOf(ZipEntry entry) {
        return entry.getName().replace('\\', '/').replaceFirst("^/", "");
    }

    public Path file() {
        return file;
    }

    public List<String> names() {
        return Stream.concat(entries.keySet().stream(), added.keySet().stream()).toList();
    }

    public boolean has(String name) {
        return entries.containsKey(name) || added.containsKey(name);
    }

    long size(String name) {
        ZipEntry entry = entries.get(name);
        return entry == null ? 0 : entry.getSize();
    }

    /** Adds a part, in memory only. */
    public void add(String name, String content) {
        added.put(name, content);
    }

    public void remove(String name) {
        entries.remove(name);
    }

    /** Opens a part as it was before any edit. */
    public InputStream open(String name) throws IOException {
        String content = added.get(name);
        if (content != null) {
            return new ByteArrayInputStream(content.getBytes(UTF_8));
        }
        ZipEntry entry = entries.get(name);
        if (zip == null || entry == null) {
            throw new DamagedWorkbookException(name + " is missing");
        }
        return new VerifyingInputStream(zip.getInputStream(entry), entry);
    }

    /** Reads a sheet's part and the workbook's shared strings to their ends, where their checksums are compared. */
    void verifySheet(String mainPart, String sheetPart) {
        verify(sheetPart);
        try {
            relatedPart(mainPart, "sharedStrings").filter(this::has).ifPresent(this::verify);
        } catch (IOException e) {
            throw WorkbookErrors.damaged(file, e);
        }
    }

    void verify(String name) {
        try {
            copy(name, OutputStream.nullOutputStream());
        } catch (IOException | RuntimeException e) {
            throw WorkbookErrors.damaged(file, e);
        }
    }

    /** Opens a part that does not grow with the rows, and whose content is kept in memory. */
    InputStream openSmall(String name) throws IOException {
        if (size(name) > MAX_BYTES_IN_MEMORY) {
            throw WorkbookErrors.cannotRead(
                    file,
                    "its part " + name + " exceeds the limit of " + (MAX_BYTES_IN_MEMORY >> 20)
                            + " MiB. Copy the rows into a new workbook.");
        }
        return open(name);
    }

    /** Parses a small part into a DOM, including any edits. */
    public Element read(String name) throws IOException {
        Element changed = edited.get(name);
        if (changed != null) {
            return changed;
        }
        try (InputStream input = openSmall(name)) {
            return XmlTree.parse(input);
        }
    }

    /** As {@link #read}, for changes that {@link #copy} is to write. */
    public Element edit(String name) throws IOException {
        Element root = read(name);
        edited.put(name, root);
        return root;
    }

    public void copy(String name, OutputStream output) throws IOException {
        Element changed = edited.get(name);
        if (changed != null) {
            WorkbookXml.write(changed, output);
            return;
        }
        try (InputStream input = open(name)) {
            input.transferTo(output);
        }
    }

    public static String folderOf(String part) {
        return part.substring(0, part.lastIndexOf('/') + 1);
    }

    public static String relationshipsPartOf(String part) {
        return folderOf(part) + "_rels/" + part.substring(folderOf(part).length()) + ".rels";
    }

    /** Returns a part's relationships of one type. The part "" stands for the archive's root. */
    public List<Relationship> relationships(String part, String type) throws IOException {
        if (!has(relationshipsPartOf(part))) {
            return List.of();
        }
        List<Relationship> relationships = new ArrayList<>();
        for (Element link : XmlTree.children(read(relationshipsPartOf(part)), "Relationship")) {
            if (link.getAttribute("Type").endsWith("/" + type)) {
                URI target = URI.create("/" + part)
                        .resolve(link.getAttribute("Target").replace('\\', '/').replace(" ", "%20"));
                String name = target.getPath().substring(1);
                ZipEntry entry = entries.get(name);
                relationships.add(new Relationship(link.getAttribute("Id"), entry == null ? name : nameOf(entry)));
            }
        }
        return relationships;
    }

    public Optional<String> relatedPart(String part, String type) throws IOException {
        return relationships(part, type).stream().map(Relationship::part).findFirst();
    }

    @Override
    public void close() {
        try {
            if (zip != null) {
                zip.close();
            }
        } catch (IOException e) {
            throw MillraceException.cannot("close", file, e);
        }
    }

    /** Verifies an entry's declared size and checksum, which ZipFile does not. It also ends a long scan on Stop. */
    private static final class VerifyingInputStream extends CheckedInputStream {
        private final ZipEntry entry;
        private long count;

        VerifyingInputStream(InputStream input, ZipEntry entry) {
            super(input, new CRC32());
            this.entry = entry;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            int read = super.read(into, offset, length);
            count += Math.max(read, 0);
            boolean isComplete = read < 0 || count == entry.getSize();
            if (count > entry.getSize() || (isComplete && getChecksum().getValue() != entry.getCrc())) {
                throw new DamagedWorkbookException(entry.getName() + " does not match its size and checksum");
            }
            return read;
        }
    }
}
