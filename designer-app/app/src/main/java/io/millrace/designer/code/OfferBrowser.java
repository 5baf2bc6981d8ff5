package io.millrace.designer.code;

import com.formdev.flatlaf.FlatClientProperties;
import io.millrace.api.data.Schema;
import io.millrace.designer.theme.Icons;
import io.millrace.designer.theme.Tone;
import io.millrace.designer.widget.Background;
import io.millrace.designer.widget.Widgets;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.ListSelectionModel;
import net.miginfocom.swing.MigLayout;
import org.jspecify.annotations.Nullable;

/** All that an expression can use, to search, read about and insert. */
final class OfferBrowser extends JPanel {
    private final ExpressionSubject subject;
    private final JList<Offer> list = Widgets.named(new JList<>(), "expression-names");
    private final JTextArea about = Widgets.named(Widgets.paragraph("", Tone.MUTED), "expression-about");
    private final Background reading = new Background();

    OfferBrowser(ExpressionSubject subject, Consumer<String> insert) {
        super(new MigLayout("insets 0, gap 6, fill, wrap", "[grow, fill]", "[][grow, fill][68!, top]"));
        this.subject = subject;
        List<Offer> all = Offer.allFor(subject);
        JTextField filter = Widgets.named(new JTextField(), "expression-filter");
        filter.putClientProperty(FlatClientProperties.PLACEHOLDER_TEXT, "Find a variable or function");
        filter.putClientProperty(FlatClientProperties.TEXT_FIELD_LEADING_ICON, Icons.of("search", 14, Tone.MUTED));
        Widgets.onText(
                filter,
                text -> list.setListData(all.stream()
                        .filter(offer -> offer.mentions(text.strip()))
                        .toArray(Offer[]::new)));

        OfferRow row = new OfferRow(false);
        list.setCellRenderer((in, offer, index, selected, focused) -> row.showing(offer, in, selected));
        list.setListData(all.toArray(Offer[]::new));
        list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        list.addListSelectionListener(event -> describe(list.getSelectedValue()));
        Widgets.onChosen(list, 2, offer -> insert.accept(offer.insertion()));
        describe(null);

        add(filter, "wmin 0");
        add(new JScrollPane(list), "wmin 0, hmin 0");
        add(Widgets.styled(about, "help"), "w 0:100:, hmax 68");
    }

    private void describe(@Nullable Offer offer) {
        reading.cancel();
        about.setText(offer == null ? "Double-click one to insert it." : offer.description());
        if (offer != null && offer.kind() == Offer.Kind.VARIABLE) {
            reading.replace(
                    () -> Verdict.on(offer.insertion(), new ExpressionSubject(subject.scope(), Schema.EMPTY, null)),
                    verdict -> about.append("\n" + verdict.message()),
                    about::setText);
        }
    }
}
