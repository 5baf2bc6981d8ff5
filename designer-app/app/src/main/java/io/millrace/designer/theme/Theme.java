package io.millrace.designer.theme;

import com.formdev.flatlaf.FlatDarkLaf;
import com.formdev.flatlaf.FlatLaf;
import com.formdev.flatlaf.FlatLightLaf;
import com.formdev.flatlaf.fonts.inter.FlatInterFont;
import com.formdev.flatlaf.util.FontUtils;
import java.awt.Font;
import java.awt.Window;
import java.awt.event.KeyEvent;
import javax.swing.InputMap;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;

/** The designer's light or dark theme. Its colours and sizes are in the properties files beside this class. */
public enum Theme {
    LIGHT,
    DARK;

    private static final int FONT_SIZE = 13;

    private static boolean prepared;

    /** Installs this theme and updates the open windows. Call it on the event thread. */
    public void apply() {
        prepare();
        FlatLaf.setup(this == DARK ? new FlatDarkLaf() : new FlatLightLaf());
        freeRunKeys();
        for (Window window : Window.getWindows()) {
            // Closed windows stay in this list until they are garbage-collected.
            if (window.isDisplayable()) {
                SwingUtilities.updateComponentTreeUI(window);
            }
        }
    }

    /** Does a slow part of the first {@link #apply} ahead of it. Any thread may call it, even before AWT starts. */
    public static void unpackFonts() {
        FontInstaller.unpack();
    }

    /** Returns the theme that was applied last. */
    public static Theme current() {
        return FlatLaf.isLafDark() ? DARK : LIGHT;
    }

    /**
     * Moves Swing's own F6 and F8 bindings to Shift. Split panes and tables would otherwise take these keys before the
     * Resume and Step menu items.
     */
    private static void freeRunKeys() {
        addShift("SplitPane.ancestorInputMap", KeyEvent.VK_F6);
        addShift("SplitPane.ancestorInputMap", KeyEvent.VK_F8);
        addShift("Table.ancestorInputMap", KeyEvent.VK_F8);
    }

    private static void addShift(String inputMap, int key) {
        if (UIManager.get(inputMap) instanceof InputMap keys) {
            KeyStroke plain = KeyStroke.getKeyStroke(key, 0);
            keys.put(KeyStroke.getKeyStroke(key, KeyEvent.SHIFT_DOWN_MASK), keys.get(plain));
            keys.remove(plain);
        }
    }

    private static void prepare() {
        if (prepared) {
            return;
        }
        prepared = true;
        FontInstaller.installLazily();
        FlatLaf.setPreferredFontFamily(FlatInterFont.FAMILY);
        FlatLaf.setPreferredSemiboldFontFamily(FlatInterFont.FAMILY_SEMIBOLD);
        // A composite font borrows the glyphs that Inter lacks from the system's fonts.
        UIManager.put("defaultFont", FontUtils.getCompositeFont(FlatInterFont.FAMILY, Font.PLAIN, FONT_SIZE));
        FlatLaf.registerCustomDefaultsSource(Theme.class.getPackageName(), Theme.class.getClassLoader());
        UiDelegateFactory.register();
        DropDownKeys.install();
    }
}
