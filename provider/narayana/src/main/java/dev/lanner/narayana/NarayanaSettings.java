package dev.lanner.narayana;

import com.arjuna.ats.arjuna.common.CoreEnvironmentBeanException;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.arjuna.common.recoveryPropertyManager;
import com.arjuna.ats.internal.arjuna.recovery.AtomicActionRecoveryModule;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import java.nio.file.Path;
import java.util.List;

/** Where Lanner departs from Narayana's defaults. */
final class NarayanaSettings {
    private static final int SCAN_PERIOD_SECONDS = 10;
    private static final int BETWEEN_PASSES_SECONDS = 1;

    private NarayanaSettings() {}

    static void apply(String nodeName, Path logFolder) {
        var core = arjPropertyManager.getCoreEnvironmentBean();
        try {
            core.setNodeIdentifier(nodeName);
        } catch (CoreEnvironmentBeanException e) {
            throw new IllegalArgumentException(e);
        }
        var store = arjPropertyManager.getObjectStoreEnvironmentBean();
        store.setObjectStoreDir(logFolder.toString());
        store.setObjectStoreType(DecisionStore.class.getName());

        // Each of these two defaults would listen on a port.
        core.setProcessImplementationClassName(UuidProcessId.class.getName());
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);

        var jta = jtaPropertyManager.getJTAEnvironmentBean();
        jta.setXaRecoveryNodes(List.of(nodeName));
        jta.setXAResourceRecordWrappingPlugin(new NamedResource.NameInLog());

        // The other modules and scanners serve nothing that is used here, and make folders of their own.
        var recovery = recoveryPropertyManager.getRecoveryEnvironmentBean();
        recovery.setRecoveryModuleClassNames(
                List.of(AtomicActionRecoveryModule.class.getName(), XARecoveryModule.class.getName()));
        recovery.setExpiryScannerClassNames(List.of());
        recovery.setPeriodicRecoveryPeriod(SCAN_PERIOD_SECONDS);
        recovery.setPeriodicRecoveryInitilizationOffset(SCAN_PERIOD_SECONDS); // Time to name the resources.
        recovery.setRecoveryBackoffPeriod(BETWEEN_PASSES_SECONDS);
    }
}
