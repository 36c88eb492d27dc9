package dev.lanner.joram;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lanner.manager.QueueManager;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.commons.support.ReflectionSupport;

/** Runs each JUnit 3 test of the JORAM suite in-process and over TCP, against a queue manager of its own. */
class JoramIT {
    /** It names a property {@code true}, which the specification forbids. It must fail, and for that reason. */
    private static final String BREAKS_THE_SPECIFICATION = "testBoolean2Long";

    @ParameterizedTest(name = "{0}")
    @MethodSource("suite")
    void inMemory(TestCase test) throws Throwable {
        check(test, "lanner:memory:" + UUID.randomUUID());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("suite")
    void overTcp(TestCase test) throws Throwable {
        try (var manager = QueueManager.inMemory()) {
            check(test, "lanner://127.0.0.1:" + manager.listen(0).getPort());
        }
    }

    static List<TestCase> suite() {
        List<TestCase> tests = ReflectionSupport.streamAllClassesInPackage(
                        "org.objectweb.jtests.jms.conform", TestCase.class::isAssignableFrom, name -> true)
                .flatMap(type -> Collections.list(new TestSuite(type).tests()).stream())
                .map(TestCase.class::cast)
                .toList();
        assertThat(tests).hasSize(196);
        return tests;
    }

    private static void check(TestCase test, String url) throws Throwable {
        if (test.getName().equals(BREAKS_THE_SPECIFICATION)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> LannerAdmin.run(test, url))
                    .withMessageStartingWith("A property cannot be named 'true'.");
        } else {
            LannerAdmin.run(test, url);
        }
    }
}
