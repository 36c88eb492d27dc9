package dev.lanner.ra;

import dev.lanner.ra.shared.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The adapter as a JavaBean: the properties in {@code ra.xml}. It is public so that servers can call the setters. */
public abstract sealed class AdapterProperties permits LannerResourceAdapter {
    private @Nullable String url;
    private @Nullable String port;
    private @Nullable String listen;
    private @Nullable String tls;
    private @Nullable String certificate;
    private @Nullable String key;
    private @Nullable String keyPasswordFile;
    private @Nullable String clientCa;
    private @Nullable String userName;
    private @Nullable String password;
    private @Nullable String passwordFile;
    private @Nullable String name;
    private @Nullable String peers;
    private @Nullable String peerPasswords;
    private @Nullable String directory;
    private @Nullable String declarations;
    private @Nullable String httpPort;
    private @Nullable String httpHosts;

    public @Nullable String getUrl() {
        return url;
    }

    public void setUrl(@Nullable String value) {
        url = Settings.text(value);
    }

    public @Nullable String getPort() {
        return port;
    }

    public void setPort(@Nullable String value) {
        port = Settings.text(value);
    }

    public @Nullable String getListen() {
        return listen;
    }

    public void setListen(@Nullable String value) {
        listen = Settings.text(value);
    }

    public @Nullable String getTls() {
        return tls;
    }

    public void setTls(@Nullable String value) {
        tls = Settings.text(value);
    }

    public @Nullable String getCertificate() {
        return certificate;
    }

    public void setCertificate(@Nullable String value) {
        certificate = Settings.text(value);
    }

    public @Nullable String getKey() {
        return key;
    }

    public void setKey(@Nullable String value) {
        key = Settings.text(value);
    }

    public @Nullable String getKeyPasswordFile() {
        return keyPasswordFile;
    }

    public void setKeyPasswordFile(@Nullable String value) {
        keyPasswordFile = Settings.text(value);
    }

    public @Nullable String getClientCa() {
        return clientCa;
    }

    public void setClientCa(@Nullable String value) {
        clientCa = Settings.text(value);
    }

    public @Nullable String getUserName() {
        return userName;
    }

    public void setUserName(@Nullable String value) {
        userName = Settings.text(value);
    }

    public @Nullable String getPassword() {
        return password;
    }

    public void setPassword(@Nullable String value) {
        password = value;
    }

    public @Nullable String getPasswordFile() {
        return passwordFile;
    }

    public void setPasswordFile(@Nullable String value) {
        passwordFile = Settings.text(value);
    }

    public @Nullable String getName() {
        return name;
    }

    public void setName(@Nullable String value) {
        name = Settings.text(value);
    }

    public @Nullable String getPeers() {
        return peers;
    }

    public void setPeers(@Nullable String value) {
        peers = Settings.text(value);
    }

    public @Nullable String getPeerPasswords() {
        return peerPasswords;
    }

    public void setPeerPasswords(@Nullable String value) {
        peerPasswords = Settings.text(value);
    }

    public @Nullable String getDirectory() {
        return directory;
    }

    public void setDirectory(@Nullable String value) {
        directory = Settings.text(value);
    }

    public @Nullable String getDeclarations() {
        return declarations;
    }

    public void setDeclarations(@Nullable String value) {
        declarations = Settings.text(value);
    }

    public @Nullable String getHttpPort() {
        return httpPort;
    }

    public void setHttpPort(@Nullable String value) {
        httpPort = Settings.text(value);
    }

    public @Nullable String getHttpHosts() {
        return httpHosts;
    }

    public void setHttpHosts(@Nullable String value) {
        httpHosts = Settings.text(value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AdapterProperties adapter && settings().equals(adapter.settings());
    }

    @Override
    public int hashCode() {
        return Objects.hash(url, port, userName);
    }

    private List<@Nullable String> settings() {
        return Arrays.asList(
                url,
                port,
                listen,
                tls,
                certificate,
                key,
                keyPasswordFile,
                clientCa,
                userName,
                password,
                passwordFile,
                name,
                peers,
                peerPasswords,
                directory,
                declarations,
                httpPort,
                httpHosts);
    }
}
