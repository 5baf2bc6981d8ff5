package io.millrace.designer.theme;

import com.formdev.flatlaf.FlatDarkLaf;
import com.formdev.flatlaf.FlatLaf;
import com.formdev.flatlaf.FlatLightLaf;
import com.formdev.flatlaf.fonts.inter.FlatInterFont;
import com.formdev.flatlaf.util.FontUtils;
import java.awt.Font;
import java.awt.Window;
import java.awt.event.KeyEvent;
import java.util.List;
import javax.swing.InputMap;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;

/** A look for the whole designer. Its colours and sizes are in the properties files beside this class. */
public enum Theme {
    LIGHT,
    DARK;

    private static final int FONT_SIZE = 13;

    private static boolean prepared;

    /** Installs this theme and updates the open windows. Call it on the event thread. */
    public void apply() {
        prepare();
        FlatLaf.setup(this == DARK ? new FlatDarkLaf() : new FlatLightLaf());
        freeStepKey();
        for (Window window : Window.getWindows()) {
            SwingUtilities.updateComponentTreeUI(window);
        }
    }

    /** Returns the theme that was applied last. */
    public static Theme current() {
        return FlatLaf.isLafDark() ? DARK : LIGHT;
    }

    /** Swing binds F8 in split panes and tables, which see a key before the menu does. Their use moves to Shift+F8. */
    private static void freeStepKey() {
        KeyStroke step = KeyStroke.getKeyStroke(KeyEvent.VK_F8, 0);
        for (String name : List.of("SplitPane.ancestorInputMap", "Table.ancestorInputMap")) {
            if (UIManager.get(name) instanceof InputMap keys) {
                keys.put(KeyStroke.getKeyStroke(KeyEvent.VK_F8, KeyEvent.SHIFT_DOWN_MASK), keys.get(step));
                keys.remove(step);
            }
        }
    }

    private static void prepare() {
        if (prepared) {
            return;
        }
        prepared = true;
        Fonts.installLazily();
        FlatLaf.setPreferredFontFamily(FlatInterFont.FAMILY);
        FlatLaf.setPreferredSemiboldFontFamily(FlatInterFont.FAMILY_SEMIBOLD);
        // A composite font borrows the glyphs that Inter lacks from the system's fonts.
        UIManager.put("defaultFont", FontUtils.getCompositeFont(FlatInterFont.FAMILY, Font.PLAIN, FONT_SIZE));
        FlatLaf.registerCustomDefaultsSource(Theme.class.getPackageName(), Theme.class.getClassLoader());
        Delegates.register();
    }
}
