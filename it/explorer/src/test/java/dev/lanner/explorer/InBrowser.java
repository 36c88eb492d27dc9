package dev.lanner.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.Admin;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each test uses queues of its own, leaves a screenshot in target/screenshots, and fails if the console complains. */
abstract class InBrowser {
    static final String ROWS = ".message-list tbody tr";

    Stage stage;
    Browser browser;
    Admin admin;

    /** A transacted context of the administrator. */
    JMSContext jms;

    /** Chromium logs each refused call. A test adds the statuses that it provokes; 401 is how the login is found. */
    final List<String> expectedInConsole = new ArrayList<>(List.of("status of 401"));

    @RegisterExtension
    final BeforeEachCallback setUp = context -> {
        ExtensionContext.Store wholeRun = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
        stage = wholeRun.getOrComputeIfAbsent(Stage.class, key -> Stage.open(), Stage.class);
        browser = stage.browser;
        admin = stage.client.admin();
        jms = stage.factory.createContext(JMSContext.SESSION_TRANSACTED);
    };

    @AfterEach
    void checkTheConsole(TestInfo test) throws IOException {
        jms.close();
        browser.screenshot(test.getTestMethod().orElseThrow().getName());
        browser.driver.executeScript("sessionStorage.clear(); localStorage.clear()");
        browser.driver.get("about:blank");
        assertThat(browser.complaints())
                .allMatch(line -> expectedInConsole.stream().anyMatch(line::contains));
    }

    /** Follows a link and logs in, which has to lead to what was linked. */
    void visit(String route) {
        browser.open(stage.server.page(route));
        browser.logIn(Stage.ADMINISTRATOR, Stage.PASSWORD);
        browser.seesCount(".shell", 1);
    }

    static String routeOf(String queue) {
        return "queues/" + URLEncoder.encode(queue, UTF_8).replace("+", "%20");
    }

    void create(String... queues) {
        for (String queue : queues) {
            admin.create(QueueName.parse(queue), QueueSettings.DEFAULT);
        }
    }

    QueueStatus status(String queue) {
        return admin.describe(QueueName.parse(queue));
    }

    /** Sends "Text 1" and so on, each with its {@code number} as a property. */
    void fill(String queue, int messages) {
        JMSProducer producer = jms.createProducer();
        var destination = jms.createQueue(queue);
        for (int number = 1; number <= messages; number++) {
            producer.setProperty("number", number).send(destination, "Text " + number);
            if (number % 5_000 == 0 || number == messages) {
                jms.commit();
            }
        }
    }
}
