package io.millrace.api.setting;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Numbers the stored form of a settings record, which without this is version 1. A step with an older version goes through
 * {@link io.millrace.api.Plugin#upgrade}, and one with a newer version is refused.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface SettingsVersion {
    /** Raise it by one whenever a setting is renamed or removed, or changes its type, default or meaning. */
    int value();
}
