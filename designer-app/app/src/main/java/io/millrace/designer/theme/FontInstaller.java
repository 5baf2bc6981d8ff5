package io.millrace.designer.theme;

import com.formdev.flatlaf.fonts.inter.FlatInterFont;
import com.formdev.flatlaf.fonts.jetbrains_mono.FlatJetBrainsMonoFont;
import com.formdev.flatlaf.util.FontUtils;
import io.millrace.core.staging.ScratchFolder;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Installs the designer's bundled fonts. It copies them to a scratch folder, because from a stream Java would create
 * temporary files that a killed process never removes.
 */
final class FontInstaller {
    private static final Family TEXT = new Family(
            FlatInterFont.class,
            FlatInterFont.FAMILY,
            FlatInterFont.STYLE_REGULAR,
            FlatInterFont.STYLE_ITALIC,
            FlatInterFont.STYLE_BOLD,
            FlatInterFont.STYLE_BOLD_ITALIC);
    private static final Family SEMIBOLD = new Family(
            FlatInterFont.class,
            FlatInterFont.FAMILY_SEMIBOLD,
            FlatInterFont.STYLE_SEMIBOLD,
            FlatInterFont.STYLE_SEMIBOLD_ITALIC);
    private static final Family CODE = new Family(
            FlatJetBrainsMonoFont.class,
            FlatJetBrainsMonoFont.FAMILY,
            FlatJetBrainsMonoFont.STYLE_REGULAR,
            FlatJetBrainsMonoFont.STYLE_ITALIC,
            FlatJetBrainsMonoFont.STYLE_BOLD,
            FlatJetBrainsMonoFont.STYLE_BOLD_ITALIC);

    private FontInstaller() {}

    /** Copies the files of the fonts that every window uses. Any thread may call it, with or without a display. */
    static void unpack() {
        TEXT.files();
        SEMIBOLD.files();
    }

    static void installLazily() {
        for (Family family : List.of(TEXT, SEMIBOLD, CODE)) {
            FontUtils.registerFontFamilyLoader(family.name, family::install);
        }
    }

    /** The styles of one font, which are resources beside a class. */
    private static final class Family {
        private final Class<?> holder;
        private final String name;
        private final List<String> styles;
        private @Nullable List<Path> files;

        Family(Class<?> holder, String name, String... styles) {
            this.holder = holder;
            this.name = name;
            this.styles = List.of(styles);
        }

        synchronized List<Path> files() {
            if (files == null) {
                files = new ArrayList<>();
                try {
                    Path folder = ScratchFolder.newFolder();
                    for (String style : styles) {
                        try (InputStream content = Objects.requireNonNull(holder.getResourceAsStream(style))) {
                            files.add(Files.write(folder.resolve(style), content.readAllBytes()));
                        }
                    }
                } catch (IOException e) {
                    // The system's font will do.
                }
            }
            return files;
        }

        void install() {
            try {
                for (Path file : files()) {
                    GraphicsEnvironment.getLocalGraphicsEnvironment()
                            .registerFont(Font.createFont(Font.TRUETYPE_FONT, file.toFile()));
                }
            } catch (IOException | FontFormatException e) {
                // The system's font will do.
            }
        }
    }
}
