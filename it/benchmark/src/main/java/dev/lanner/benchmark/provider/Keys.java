package dev.lanner.benchmark.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The certificate and the login that all providers share. They last for one run of the benchmark, on loopback. */
public record Keys(Path folder) {
    static final String USER = "shop";
    static final String PASSWORD = "benchmark";
    static final String PROTOCOL = "TLSv1.3";

    /** PKCS#12, with the broker's key. */
    public Path server() {
        return folder.resolve("server.p12");
    }

    /** PKCS#12, with the certificate alone. */
    Path trust() {
        return folder.resolve("trust.p12");
    }

    public Path passwordFile() {
        return folder.resolve("password");
    }

    public void create() throws IOException, InterruptedException {
        Files.writeString(passwordFile(), PASSWORD);
        keytool(server(), "-genkeypair -keyalg EC -groupname secp256r1 -dname CN=localhost -ext san=ip:127.0.0.1");
        keytool(server(), "-exportcert -file certificate");
        keytool(trust(), "-importcert -noprompt -file certificate");
    }

    private void keytool(Path store, String arguments) throws IOException, InterruptedException {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        var command = new ArrayList<>(List.of(keytool));
        command.addAll(List.of(arguments.split(" ")));
        command.addAll(List.of("-alias", "broker", "-keystore", store.toString(), "-storepass", PASSWORD));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("keytool could not make the certificate: " + output);
        }
    }
}
