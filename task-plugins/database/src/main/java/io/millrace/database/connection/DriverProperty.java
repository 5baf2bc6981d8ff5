package io.millrace.database.connection;

import io.millrace.api.Problems;
import io.millrace.api.setting.Secret;
import io.millrace.api.setting.Setting;
import java.util.List;
import java.util.regex.Pattern;

/** A property that goes to the driver as it is, in place of any that Millrace would set. */
public record DriverProperty(
        @Setting(label = "Name", required = true) String name,
        @Setting(label = "Value") String value,
        @Setting(label = "Or secret", optional = true) Secret secret) {
    private static final Pattern SECRET_NAME = Pattern.compile("(?i).*(password|pwd|secret|token)\\d?");

    static void check(List<DriverProperty> properties, Problems problems) {
        for (int i = 0; i < properties.size(); i++) {
            DriverProperty property = properties.get(i);
            if (!property.value.isEmpty() && SECRET_NAME.matcher(property.name).matches()) {
                problems.error(
                        "properties/" + i + "/value",
                        "A package must not hold a secret. Clear the value, and name a secret instead.");
            }
        }
    }

    String text() {
        return secret.isSet() ? secret.reveal() : value;
    }
}
