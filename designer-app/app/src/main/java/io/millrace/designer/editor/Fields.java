package io.millrace.designer.editor;

import com.formdev.flatlaf.FlatClientProperties;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Field;
import io.millrace.core.json.Json;
import io.millrace.core.setting.SettingSpec;
import io.millrace.core.setting.SettingType;
import io.millrace.core.setting.SettingType.Scalar;
import io.millrace.core.setting.SettingValues;
import io.millrace.designer.widget.TextBinding;
import io.millrace.designer.widget.Widgets;
import java.awt.Component;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import javax.swing.DefaultComboBoxModel;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.JTextField;

/** Makes the standard control for a setting, bound to a draft. Each is named by the setting's key. */
final class Fields {
    private Fields() {}

    static JComponent create(Draft draft, SettingSpec setting) {
        JComponent field = control(draft, setting);
        field.getAccessibleContext().setAccessibleName(setting.label());
        draft.onChecked(() -> field.putClientProperty(
                FlatClientProperties.OUTLINE,
                draft.problems().stream()
                                .anyMatch(problem ->
                                        problem.isError() && problem.setting().equals(setting.key()))
                        ? FlatClientProperties.OUTLINE_ERROR
                        : null));
        return field;
    }

    private static JComponent control(Draft draft, SettingSpec setting) {
        SettingType type = setting.type();
        if (type instanceof SettingType.ListOf list) {
            return list.item() == Scalar.COLUMN ? columns(draft, setting) : new Grid(draft, setting, list.item());
        }
        JComponent control;
        if (type == Scalar.BOOLEAN) {
            control = checkBox(draft, setting);
        } else if (!choices(draft, setting, type).isEmpty() || type == Scalar.COLUMN) {
            control = dropDown(draft, setting);
        } else {
            control = textBox(draft, setting);
        }
        return Widgets.named(control, setting.key());
    }

    /** Returns what a drop-down for a value of this type offers, as stored; none for a type that is typed in. */
    static List<String> choices(Draft draft, SettingSpec setting, SettingType type) {
        if (type instanceof SettingType.Choice choice) {
            return choice.keys();
        }
        if (type == Scalar.DATA_TYPE) {
            return Arrays.stream(DataType.Kind.values())
                    .map(kind -> kind == DataType.Kind.DECIMAL ? "decimal(18,2)" : kind.toString())
                    .toList();
        }
        return type == Scalar.COLUMN
                ? draft.input().fields().stream()
                        .filter(field -> setting.accepts(field.type()))
                        .map(Field::name)
                        .toList()
                : List.of();
    }

    /** Returns what the user sees for a stored value. */
    static String display(SettingType type, String stored) {
        return type instanceof SettingType.Choice choice && choice.keys().contains(stored)
                ? SettingType.Choice.label(choice.constants().get(choice.keys().indexOf(stored)))
                : stored;
    }

    /** Text that is no value of the type is stored all the same, so that validation can say what is wrong with it. */
    static Json typed(SettingType type, String text) {
        return SettingValues.fromText(type, text).orElseGet(() -> new Json.Text(text));
    }

    static JComboBox<String> comboBox(SettingType type) {
        JComboBox<String> box = new JComboBox<>();
        box.setEditable(type == Scalar.DATA_TYPE);
        box.setMaximumRowCount(14);
        box.setRenderer(new DefaultListCellRenderer() {
            @Override
            public Component getListCellRendererComponent(
                    JList<?> list, Object value, int index, boolean selected, boolean focused) {
                return super.getListCellRendererComponent(
                        list, display(type, Objects.toString(value, "")), index, selected, focused);
            }
        });
        return box;
    }

    static void offer(JComboBox<String> box, List<String> choices, String selected) {
        DefaultComboBoxModel<String> model = new DefaultComboBoxModel<>(choices.toArray(new String[0]));
        model.setSelectedItem(selected);
        box.setModel(model);
    }

    private static JComponent checkBox(Draft draft, SettingSpec setting) {
        JCheckBox box = new JCheckBox(setting.label());
        draft.onChange(() -> box.setSelected(draft.get(setting).equals(new Json.Bool(true))));
        box.addActionListener(event -> draft.set(setting, new Json.Bool(box.isSelected())));
        return box;
    }

    private static JComponent dropDown(Draft draft, SettingSpec setting) {
        JComboBox<String> box = comboBox(setting.type());
        Runnable refresh = () -> {
            if (!box.isPopupVisible()) {
                offer(
                        box,
                        choices(draft, setting, setting.type()),
                        draft.get(setting).asText());
            }
        };
        draft.onChange(refresh);
        draft.onChecked(refresh);
        box.addActionListener(event -> draft.set(setting, new Json.Text(Objects.toString(box.getSelectedItem(), ""))));
        return box;
    }

    private static JComponent textBox(Draft draft, SettingSpec setting) {
        SettingType type = setting.type();
        JTextField field;
        if (type == Scalar.INPUT_FILE || type == Scalar.OUTPUT_FILE) {
            field = new FilePicker(draft.folder(), type == Scalar.OUTPUT_FILE);
        } else {
            field = type == Scalar.EXPRESSION ? ExpressionField.forRows(draft, setting.label()) : new JTextField();
        }
        boolean numeric = type == Scalar.INT || type == Scalar.LONG;
        TextBinding binding = new TextBinding(
                field, text -> draft.set(setting, numeric && text.isBlank() ? null : typed(type, text)));
        draft.onChange(() -> binding.show(draft.get(setting).asText()));
        return field;
    }

    private static JComponent columns(Draft draft, SettingSpec setting) {
        ColumnPicker picker = new ColumnPicker(
                setting.key(),
                names -> draft.set(
                        setting,
                        new Json.Array(names.stream().<Json>map(Json.Text::new).toList())));
        Runnable refresh = () -> picker.show(
                draft.input(),
                field -> setting.accepts(field.type()),
                draft.get(setting) instanceof Json.Array ticked
                        ? ticked.items().stream().map(Json::asText).toList()
                        : List.of());
        draft.onChange(refresh);
        draft.onChecked(refresh);
        return picker;
    }
}
