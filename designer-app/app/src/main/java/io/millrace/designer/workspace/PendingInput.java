package io.millrace.designer.workspace;

import java.util.ArrayList;
import java.util.List;

/** Tracks text that the user has typed into a field or the Source tab, but that is not in the package yet. */
public final class PendingInput {
    private final List<Runnable> committers = new ArrayList<>();
    private final Runnable onChange;
    private boolean unappliedText;

    PendingInput(Runnable onChange) {
        this.onChange = onChange;
    }

    /** Registers an action that applies the text of a field or cell which would otherwise wait to lose the focus. */
    public void onCommit(Runnable committer) {
        committers.add(committer);
    }

    /** Applies all text that is still being typed. Save and Run call this, since they do not move the focus. */
    public void commit() {
        List.copyOf(committers).forEach(Runnable::run);
    }

    /** Returns whether the Source tab holds text that could not be applied, and that Save would leave out. */
    public boolean hasUnappliedText() {
        return unappliedText;
    }

    public void setUnappliedText(boolean present) {
        if (present != unappliedText) {
            unappliedText = present;
            onChange.run();
        }
    }
}
