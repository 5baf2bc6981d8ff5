package io.millrace.designer.window;

import java.awt.CardLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import javax.swing.JComponent;
import javax.swing.JPanel;

/** Gives each open package its own pane in a place of the window, and shows that of the package in front. */
final class Decks {
    private final OpenPackages packages;
    private final Function<OpenPackage, PackagePanes> maker;
    private final Map<OpenPackage, PackagePanes> made = new HashMap<>();
    private int dealt;

    Decks(OpenPackages packages, Function<OpenPackage, PackagePanes> maker) {
        this.packages = packages;
        this.maker = maker;
        packages.onChange(() -> made.keySet().retainAll(packages.all()));
    }

    PackagePanes front() {
        return made.computeIfAbsent(packages.front(), maker);
    }

    /** Returns a place for the window. The function is asked once for each package. */
    JComponent of(Function<PackagePanes, JComponent> pane) {
        JPanel deck = new JPanel(new CardLayout());
        Map<OpenPackage, JComponent> cards = new HashMap<>();
        packages.onFront(front -> {
            if (!cards.containsKey(front)) {
                JComponent card = pane.apply(front());
                cards.put(front, card);
                deck.add(card, String.valueOf(++dealt));
            }
            cards.forEach((owner, card) -> card.setVisible(owner.equals(front)));
        });
        packages.onChange(() -> cards.entrySet().removeIf(card -> {
            boolean closed = !packages.all().contains(card.getKey());
            if (closed) {
                deck.remove(card.getValue());
            }
            return closed;
        }));
        return deck;
    }
}
