package dev.lanner.client.link;

/** One host of a URL. */
public record Server(String host, int port) {
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
