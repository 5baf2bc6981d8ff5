package io.millrace.distribution;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.commonmark.node.Image;
import org.commonmark.node.Link;

/** Checks that each link and picture leads to a file, and to a heading if it names one. It follows none to the web. */
final class ManualLinks implements ManualPage.Check {
    private final Map<Path, List<String>> anchors = new HashMap<>();

    @Override
    public List<String> faults(ManualPage page) throws IOException {
        anchors.put(page.file(), page.anchors());
        List<String> faults = new ArrayList<>();
        for (URI link : Stream.concat(
                        page.nodes(Link.class).stream().map(Link::getDestination),
                        page.nodes(Image.class).stream().map(Image::getDestination))
                .map(URI::create)
                .filter(address -> !address.isAbsolute())
                .toList()) {
            Path target = link.getPath().isEmpty() ? page.file() : page.file().resolveSibling(link.getPath());
            if (!anchors.containsKey(target) && !Files.exists(target)) {
                faults.add(link + " leads to no file");
            } else if (link.getFragment() != null && !anchorsOf(target).contains(link.getFragment())) {
                faults.add(link + " leads to no heading");
            }
        }
        return faults;
    }

    private List<String> anchorsOf(Path file) throws IOException {
        if (!anchors.containsKey(file)) {
            anchors.put(file, ManualPage.read(file).anchors());
        }
        return anchors.get(file);
    }
}
