package io.millrace.web.http;

import io.millrace.api.Cancellation;
import io.millrace.api.MillraceException;
import io.millrace.api.connection.TrustedCertificates;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;

/** Sends one request, once, and words what goes wrong on the way. */
record Transport(Policy policy, Cancellation cancellation, Secrets secrets) {
    Reply send(Call call, List<Credentials> signatures) {
        String subject =
                call.method() + " " + secrets.mask(Urls.withoutQuery(call.url().toString()));
        if (!signatures.isEmpty()
                && !secrets.isEmpty()
                && Origin.of(call.url()).isOverheard()
                && !policy.allowUnencrypted()) {
            throw new MillraceException(subject + " was not sent. " + Origin.OVERHEARD);
        }
        HttpRequest request =
                call.signedWith(signatures).timeout(policy.timeout()).build();
        CompletableFuture<HttpResponse<Flow.Publisher<List<ByteBuffer>>>> pending = Clients.trusting(
                        TrustedCertificates.in(policy.trustedCertificate()))
                .sendAsync(request, HttpResponse.BodyHandlers.ofPublisher());
        try {
            // The request's own time-out comes first, and knows whether it had been sent.
            HttpResponse<Flow.Publisher<List<ByteBuffer>>> response =
                    Waiting.upTo(policy.timeout().multipliedBy(2).plusSeconds(1), cancellation, nanos -> {
                        try {
                            return pending.get(nanos, TimeUnit.NANOSECONDS);
                        } catch (TimeoutException notYet) {
                            return null;
                        } catch (ExecutionException failed) {
                            throw explain(subject, failed);
                        }
                    });
            if (response == null) {
                throw late(subject, true);
            }
            BodyStream body = new BodyStream(subject, policy.timeout(), cancellation);
            response.body().subscribe(body);
            return new Reply(subject, call.url(), response, body, secrets);
        } finally {
            if (!pending.isDone()) {
                pending.cancel(true);
            }
        }
    }

    private PassingFailure late(String subject, boolean sent) {
        return new PassingFailure(
                subject + " got no answer within " + Retries.spell(policy.timeout())
                        + ". Check the server, or raise the connection's \"timeout\".",
                sent,
                null);
    }

    private MillraceException explain(String subject, Throwable failure) {
        List<Throwable> causes =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        Predicate<Class<?>> is = type -> causes.stream().anyMatch(type::isInstance);
        Throwable root = causes.get(causes.size() - 1);
        String detail = secrets.quote(Objects.requireNonNullElse(root.getMessage(), "no reason was given"));
        if (is.test(HttpTimeoutException.class)) {
            return late(subject, !is.test(HttpConnectTimeoutException.class));
        }
        if (is.test(UnresolvedAddressException.class) || is.test(UnknownHostException.class)) {
            return new MillraceException(subject + " failed: the host was not found. Check its name, and any proxy.");
        }
        if (is.test(ConnectException.class)) {
            return new PassingFailure(
                    subject + " failed: the server cannot be reached. Check its name and port, and any proxy.",
                    false,
                    null);
        }
        if (is.test(CertPathBuilderException.class)) {
            return new MillraceException(subject + " failed: the server's certificate is not trusted. If a private"
                    + " authority issued it, choose its certificate as the connection's \"trustedCertificate\".");
        }
        if (is.test(CertificateException.class) || is.test(CertPathValidatorException.class)) {
            return new MillraceException(subject + " failed: the server's certificate is out of date or for another"
                    + " name (" + detail + ").");
        }
        if (is.test(SSLException.class) && !is.test(SSLHandshakeException.class) && detail.contains("plaintext")) {
            return new MillraceException(subject + " failed: the server does not speak TLS. Check the port.");
        }
        return new PassingFailure(subject + " failed: the exchange was broken off (" + detail + ").", true, null);
    }
}
