package dev.lanner.core.message;

import java.util.Set;

/** The properties that mean something to Lanner. */
public final class PropertyNames {
    public static final String DEAD_LETTER = "JMS_Lanner_DeadLetter";
    public static final String CLASS = "JMS_Lanner_Class";
    public static final String REASON = "JMS_Lanner_Reason";
    public static final String DELIVERY_COUNT = "JMSXDeliveryCount";

    /** What Lanner says about one delivery. It would be false of a message that is being sent. */
    public static final Set<String> PROVIDER_SET = Set.of(DELIVERY_COUNT, CLASS, REASON);

    private PropertyNames() {}
}
