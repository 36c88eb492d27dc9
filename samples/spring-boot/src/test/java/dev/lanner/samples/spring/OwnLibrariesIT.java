package dev.lanner.samples.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.jms.LannerConnectionFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringApplication;
import org.springframework.jms.core.JmsTemplate;

/** The application has Spring Boot's H2 and Netty, which are older than those that the queue manager needs. */
class OwnLibrariesIT {
    @ParameterizedTest
    @ValueSource(strings = {"org/h2/mvstore/MVStore.class", "io/netty/handler/codec/ByteToMessageDecoder.class"})
    void starterBringsNoSecondCopy(String file) throws Exception {
        assertThat(Collections.list(ClassLoader.getSystemResources(file))).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "org/tomlj/Toml.class",
                "org/antlr/v4/runtime/Parser.class",
                "com/fasterxml/jackson/core/JsonFactory.class",
                "com/fasterxml/jackson/jr/ob/JSON.class"
            })
    void starterBringsNoLibraryOfItsDeclarationsUnderItsOwnName(String file) {
        assertThat(ClassLoader.getSystemResource(file)).isNull();
    }

    @Test
    void queueManagerStoresAndListensBesideThem(@TempDir Path folder) throws Exception {
        int port;
        try (var free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path declared = Files.writeString(
                folder.resolve("queues.toml"),
                "queue = [{name = 'declared'}, {name = 'orders'}, {name = 'confirmations'}]");
        try (var database = DriverManager.getConnection("jdbc:h2:" + folder.resolve("database"));
                var shop = SpringApplication.run(
                        Shop.class,
                        "--lanner.url=lanner:embedded:" + folder.resolve("queues"),
                        "--lanner.declarations=" + declared,
                        "--lanner.listen-port=" + port);
                var outside = new LannerConnectionFactory("lanner://localhost:" + port)) {
            var jms = new JmsTemplate(outside);
            jms.convertAndSend("declared", "it is there");
            jms.convertAndSend("orders", "two teas");
            assertThat(jms.receiveAndConvert("confirmations")).isEqualTo("Confirmed: two teas");
            assertThat(database.getMetaData().getDatabaseProductVersion()).startsWith("2.3.");
        }
    }
}
