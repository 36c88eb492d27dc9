package dev.lanner.core.message;

/** The properties that mean something to Lanner. */
public final class PropertyNames {
    public static final String DEAD_LETTER = "JMS_Lanner_DeadLetter";
    public static final String CLASS = "JMS_Lanner_Class";
    public static final String REASON = "JMS_Lanner_Reason";
    public static final String DELIVERY_COUNT = "JMSXDeliveryCount";

    private PropertyNames() {}
}
