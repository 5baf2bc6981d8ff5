package io.millrace.flatfile;

import java.awt.BorderLayout;
import java.awt.FlowLayout;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;

/** Asks the first open {@link Question}, with a button for each answer. Empty while there is none. */
final class QuestionPanel extends JPanel {
    QuestionPanel() {
        super(new BorderLayout(0, 4));
        setName("question");
    }

    void ask(List<Question> questions, SourceDraft draft) {
        removeAll();
        if (!questions.isEmpty()) {
            Question question = questions.get(0);
            JLabel text = new JLabel();
            text.putClientProperty("html.disable", true);
            text.setName("questionText");
            text.setText(
                    question.text() + (questions.size() > 1 ? " (" + (questions.size() - 1) + " more to ask)" : ""));
            JPanel answers = new JPanel(new FlowLayout(FlowLayout.LEADING, 4, 0));
            for (Question.Reading reading : question.readings()) {
                addAnswer(
                        answers,
                        reading.meaning() + " (" + reading.label() + ")",
                        () -> draft.answer(question, reading));
            }
            addAnswer(answers, "Keep as Text", () -> draft.keepAsText(question));
            add(text, BorderLayout.NORTH);
            add(answers, BorderLayout.CENTER);
        }
        revalidate();
        repaint();
    }

    private static void addAnswer(JPanel answers, String label, Runnable action) {
        JButton button = new JButton(label);
        button.setName("answer" + answers.getComponentCount());
        button.addActionListener(event -> action.run());
        answers.add(button);
    }
}
