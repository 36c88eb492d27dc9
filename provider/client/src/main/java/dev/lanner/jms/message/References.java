package dev.lanner.jms.message;

import javax.naming.Reference;
import javax.naming.StringRefAddr;

/** The form in which a JNDI provider stores an administered object: not for applications. */
public final class References {
    public static final String NAME = "name";
    public static final String URL = "url";
    public static final String USER_NAME = "userName";

    /** By name, because that class depends on all that it makes. */
    private static final String READER = "dev.lanner.jms.jndi.LannerObjectFactory";

    private References() {}

    public static Reference to(Object administered, String attribute, String value) {
        return new Reference(administered.getClass().getName(), new StringRefAddr(attribute, value), READER, null);
    }
}
