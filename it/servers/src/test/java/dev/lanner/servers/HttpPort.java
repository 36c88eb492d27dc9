package dev.lanner.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.tls.Certificates;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.Base64;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/** The HTTP port of the shared server's embedded queue manager, as the operator calls it. */
final class HttpPort {
    private final SSLContext tls = SSLContext.getInstance("TLS");

    HttpPort() throws GeneralSecurityException, IOException {
        TrustManager own =
                Certificates.trusting(SharedServer.server.embeddedStore().resolve("tls.pem"), null);
        tls.init(null, new TrustManager[] {own}, null);
    }

    /** Posts the JSON if there is any, and returns the body of the answer, which must be a success. */
    String call(String path, String json) throws IOException {
        var request =
                (HttpsURLConnection) AppServer.open(URI.create("https://localhost:" + SharedServer.httpPort + path));
        request.setSSLSocketFactory(tls.getSocketFactory());
        request.setHostnameVerifier((host, session) -> true); // The one certificate that is trusted names no host.
        // Or the JDK closes its idle connections together, and the port starts threads during a later test.
        request.setRequestProperty("Connection", "close");
        String login = Outside.OPERATOR.user() + ":" + Outside.OPERATOR.password();
        request.setRequestProperty(
                "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
        if (json != null) {
            request.setRequestProperty("Content-Type", "application/json");
            request.setDoOutput(true);
            request.getOutputStream().write(json.getBytes(UTF_8));
        }
        String body = AppServer.body(request);
        assertThat(request.getResponseCode()).as(body).isBetween(200, 299);
        return body;
    }
}
