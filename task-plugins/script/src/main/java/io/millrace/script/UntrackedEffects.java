package io.millrace.script;

import io.millrace.api.setting.Code;
import io.millrace.toolkit.effect.SideEffectTracker;
import io.millrace.toolkit.effect.UntrackedEffect;
import java.util.List;

/** Finds the side effects that a Java script has without a connection, by searching its source. */
public final class UntrackedEffects {
    /**
     * The {@code true} must not follow a constructor whose arguments have plainly ended, as in {@code new
     * PrintWriter(new FileWriter(file), true)}, where it means flushing.
     */
    private static final String APPENDING_STREAM = "\\bnew\\s+[\\w.]*File(?:Writer|OutputStream)\\s*\\("
            + "(?!(?:[^();]++|\\((?:[^();]++|\\([^();]*+\\))*+\\))*+(?<!\\btrue\\s{0,40})\\))"
            + "[^;]*,\\s*true\\s*\\)";

    private static final List<UntrackedEffect> ALL = List.of(
            new UntrackedEffect("(?:OpenOption\\.|,\\s*)APPEND\\b|" + APPENDING_STREAM, "appended to a file"),
            new UntrackedEffect("\\.(?:POST\\s*\\(|method\\s*\\(\\s*\"P[OA]|setDoOutput\\s*\\()", "sent a request"),
            new UntrackedEffect("\\bnew\\s+ProcessBuilder\\b|\\bgetRuntime\\(\\)\\s*\\.exec\\b", "started a program"));

    private UntrackedEffects() {}

    /** Records those that the script may have. Call it before any of its code runs. */
    public static void assume(Code script, SideEffectTracker effects) {
        ALL.stream()
                .filter(effect -> effect.code().matcher(script.text()).find())
                .forEach(effect -> effects.assume(effect.action()));
    }
}
