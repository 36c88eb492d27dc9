package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.tls.KeyFiles;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.core.wire.Stamp;
import dev.lanner.manager.QueueManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** An authority with an intermediate, and a queue manager that does not listen yet. */
abstract class TlsFixture {
    static final Issued ROOT = Issued.root("Root");
    static final Issued MIDDLE = ROOT.authority("Middle");
    static final Issued SERVER = MIDDLE.issue("CN=server", "localhost");

    final QueueManager manager = QueueManager.inMemory();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        manager.close();
    }

    Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "", ".pem"), text);
    }

    Path wholeFile(Issued issued) throws Exception {
        return file(issued.pem() + MIDDLE.pem() + issued.pkcs8());
    }

    String serve(Path certificate, Path key, Path passwordFile) {
        return manager.listen(Endpoint.loopback(0).withCertificate(new KeyFiles(certificate, key, passwordFile)));
    }

    String trustingRoot() throws Exception {
        return "?trust=" + file(ROOT.pem());
    }

    static Stamp connect(String url) {
        try (var connector = new Connector(LannerUrl.parse(url));
                Client client = connector.connect()) {
            return client.stamp();
        }
    }

    static void assertTlsFails(ThrowingCallable call, String... words) {
        assertThatThrownBy(call).isInstanceOfSatisfying(LannerException.class, failure -> {
            assertThat(failure.getMessage()).hasLineCount(1).contains(words);
            assertThat(failure.code()).isEqualTo(ErrorCode.TLS_FAILED);
        });
    }
}
