package dev.lanner.faults;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportRulesTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
            .importPackages("dev.lanner");

    @ParameterizedTest
    @CsvSource({
        "core,    javax.crypto.. javax.net.ssl javax.security.auth.x500",
        "client,  dev.lanner.core.. javax.net.ssl",
        "jms,     dev.lanner.core.. dev.lanner.client.. jakarta.jms.. javax.naming..",
        "ra,      dev.lanner.core.. dev.lanner.client.. dev.lanner.jms.. dev.lanner.operations.. dev.lanner.web"
                + " jakarta.. javax.naming javax.security.auth",
        "manager, dev.lanner.core.. org.h2.. io.netty.. org.bouncycastle.asn1.. javax.net.ssl javax.security.auth.x500",
        "operations, dev.lanner.core.. dev.lanner.client.. com.fasterxml.. org.tomlj..",
        "web,     dev.lanner.core.. dev.lanner.client.. dev.lanner.operations.. com.fasterxml.. io.javalin.."
                + " org.eclipse.jetty.. jakarta.servlet.. kotlin.. io.micrometer.. io.prometheus.. com.codahale.."
                + " javax.management.. javax.net.ssl",
        "server,  dev.lanner.core.. dev.lanner.client.. dev.lanner.manager dev.lanner.manager.offline dev.lanner.operations.. dev.lanner.web.."
                + " dev.lanner.cluster dev.lanner.cluster.link dev.lanner.jms.. jakarta.jms picocli.. com.fasterxml..",
        "cluster, dev.lanner.core.. dev.lanner.manager.. javax.net.ssl org.apache.ratis..",
        "narayana, dev.lanner.core.file dev.lanner.jms jakarta.. javax.sql javax.transaction.xa com.arjuna.. org.jboss..",
        "msmq,    dev.lanner.core.. dev.lanner.client.. dev.lanner.jms.. jakarta.jms javax.xml.. com.fasterxml..",
        "msmq.format, dev.lanner.core.. dev.lanner.jms.message jakarta.jms javax.xml.. com.fasterxml..",
        "manager.store, dev.lanner.core.. org.h2..",
        "manager.engine, dev.lanner.core.. dev.lanner.manager.store"
    })
    void importsPointOneWay(String part, String allowed) {
        String own = "dev.lanner." + part + "..";
        classes()
                .that()
                .resideInAPackage(own)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage((own + " java.. javax.transaction.xa org.jspecify.. " + allowed)
                        .strip()
                        .split(" "))
                .check(PRODUCT);
    }

    @Test
    void onlyOneClassOfTheClientNeedsTheOptionalJsonLibrary() {
        noClasses()
                .that()
                .resideInAPackage("dev.lanner.msmq..")
                .and()
                .doNotHaveSimpleName("Jackson")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.fasterxml..")
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.lanner.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void engineTouchesNoFileSocketLockOrSystemClock() {
        noClasses()
                .that()
                .resideInAPackage("dev.lanner.manager.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.nio.file..", "java.nio.channels..", "java.net..", "java.util.concurrent.locks..")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(PRODUCT);
    }
}
