package io.millrace.web.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.MillraceException;
import io.millrace.api.Wording;
import io.millrace.web.record.Document;
import io.millrace.web.record.JsonText;
import io.millrace.web.record.MissingPath;
import io.millrace.web.record.Node;
import io.millrace.web.record.RecordOptions;
import io.millrace.web.record.RecordScan;
import java.net.URI;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One answer of an API.
 *
 * @param url where it came from, after any redirects
 * @param nextLink from its {@code Link} header
 */
record Page(Document document, URI url, Optional<String> nextLink) {
    /** How many records a page has, and a digest that is the same only for the same records. */
    record Content(long count, String digest) {}

    /** Digests the records alone, since what surrounds them, such as the time, may differ on a page that repeats. */
    Content content(RecordOptions options) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            long count = scan(
                    options, Long.MAX_VALUE, record -> digest.update((JsonText.of(record) + "\n").getBytes(UTF_8)));
            return new Content(count, HexFormat.of().formatHex(digest.digest()));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Returns the text at a path from the top of the page: "" for a null, and empty if there is no such field. */
    Optional<String> field(RecordOptions options, String path) {
        return find(options, path).map(node -> plainText(node, path));
    }

    /** Returns whether there is something at a path other than a null, false or blank. */
    boolean has(RecordOptions options, String path) {
        return find(options, path)
                .filter(node ->
                        !node.fields().isEmpty() || !plainText(node, path).isEmpty())
                .isPresent();
    }

    private Optional<Node> find(RecordOptions options, String path) {
        List<Node> found = new ArrayList<>();
        try {
            scan(options.with(path, List.of()), 1, found::add);
        } catch (MissingPath absent) {
            return Optional.empty();
        }
        return Optional.of(found.isEmpty() ? Node.NULL : found.get(0));
    }

    private String plainText(Node node, String path) {
        if (node.text() == null && !node.fields().isEmpty()) {
            throw new MillraceException(
                    "In " + document.name() + ", " + Wording.quote(path) + " is no plain value. Name one of its fields."
                            + Wording.suggest(path, node.fields().keySet()));
        }
        // Some APIs end with false.
        return node.kind() == Node.Kind.BOOLEAN
                ? ""
                : Objects.toString(node.text(), "").strip();
    }

    private long scan(RecordOptions options, long most, Consumer<Node> onRecord) {
        return RecordScan.run(options, List.of(document), most, onRecord, fault -> {
            throw new MillraceException(fault);
        });
    }
}
