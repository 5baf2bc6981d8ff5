package io.millrace.report.server;

/** An answer that is of no use. The message is the rest of a sentence whose subject is the server. */
final class Refusal extends RuntimeException {
    Refusal(String predicate) {
        super(predicate);
    }

    static Refusal signInPage() {
        return new Refusal("sent a sign-in page. Millrace signs in with NTLM or Basic, and cannot fill in a form.");
    }
}
