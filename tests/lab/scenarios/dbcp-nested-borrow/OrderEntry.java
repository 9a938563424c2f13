package org.example.orders;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import javax.sql.DataSource;
import lab.Lab;
import lab.Noise;
import lab.Web;
import org.apache.commons.dbcp2.BasicDataSource;

/** Each order holds a connection and borrows a second for its id. */
public final class OrderEntry {
    private OrderEntry() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        BasicDataSource pool = new BasicDataSource();
        pool.setUrl("jdbc:h2:tcp://127.0.0.1:" + Lab.backendPort() + "/mem:app");
        pool.setMaxTotal(4);
        CountDownLatch burst = new CountDownLatch(4);
        int port = Web.answer("order-%d", 12, path -> placeOrder(pool, burst));
        Lab.httpLoad(port, "/", 12, 10);
        Lab.awaitThreads(12, "takeFirst");
        Lab.ready();
    }

    static boolean placeOrder(DataSource pool, CountDownLatch burst) throws SQLException, InterruptedException {
        try (java.sql.Connection db = pool.getConnection()) {
            db.setAutoCommit(false);
            burst.countDown();
            burst.await();
            return insertInTransaction(db, pool);
        }
    }

    static boolean insertInTransaction(java.sql.Connection db, DataSource pool) throws SQLException {
        boolean allocated = nextOrderId(pool);
        db.commit();
        return allocated;
    }

    static boolean nextOrderId(DataSource pool) throws SQLException {
        try (java.sql.Connection db = pool.getConnection(); Statement query = db.createStatement()) {
            return query.execute("CALL WORK(1)");
        }
    }
}
