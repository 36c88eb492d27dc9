package dev.lanner.faults.processes;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import javax.sql.XADataSource;

/**
 * Lets one call at a time into a database, its connections and their statements.
 *
 * <p>H2 saves its tables and undo logs one after another while other sessions go on changing them. A kill after such
 * a save loses the transaction that another session was committing, even a prepared one.
 */
record OneAtATime(Object target, Object lock) implements InvocationHandler {
    static XADataSource around(XADataSource database, Object lock) {
        return (XADataSource) new OneAtATime(database, lock).as(XADataSource.class);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A proxy is equal only to itself.
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.getName().equals("equals")) {
            return proxy == arguments[0];
        }
        synchronized (lock) {
            try {
                Object result = method.invoke(target, arguments);
                Class<?> type = method.getReturnType();
                return result != null && type.isInterface() ? new OneAtATime(result, lock).as(type) : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }

    private Object as(Class<?> type) {
        return Proxy.newProxyInstance(OneAtATime.class.getClassLoader(), new Class<?>[] {type}, this);
    }
}
