package org.example.quotes;

import java.io.IOException;
import lab.Connection;
import lab.Lab;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPool;

/** Calls the tariff service over pooled connections. */
final class TariffClient {
    private final GenericObjectPool<Connection> pool = new GenericObjectPool<>(new Connector());
    private final int latencyMillis;

    TariffClient(int connections, int latencyMillis) {
        this.latencyMillis = latencyMillis;
        pool.setMaxTotal(connections);
    }

    String fetchTariff() throws IOException {
        Connection connection;
        try {
            connection = pool.borrowObject();
        } catch (Exception e) {
            throw new IOException("no tariff connection", e);
        }
        try {
            return connection.call("DELAY " + latencyMillis);
        } finally {
            pool.returnObject(connection);
        }
    }

    long completedCalls() {
        return pool.getReturnedCount();
    }

    private static final class Connector extends BasePooledObjectFactory<Connection> {
        @Override
        public Connection create() {
            return new Connection(Lab.peer());
        }

        @Override
        public PooledObject<Connection> wrap(Connection connection) {
            return new DefaultPooledObject<>(connection);
        }
    }
}
