package org.example.library;

import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import lab.Lab;
import lab.Noise;
import lab.Web;
import org.apache.commons.dbcp2.BasicDataSource;

/** No fault. */
public final class LoanDesk {
    private LoanDesk() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        BasicDataSource pool = new BasicDataSource();
        pool.setUrl("jdbc:h2:tcp://127.0.0.1:" + Lab.backendPort() + "/mem:app");
        pool.setMaxTotal(8);
        int port = Web.answer("desk-%d", 40, path -> findLoans(pool));
        Lab.httpLoad(port, "/", 4, 20);
        Lab.await(() -> pool.getNumIdle() >= 2);
        Lab.ready();
    }

    static boolean findLoans(DataSource pool) throws SQLException {
        try (java.sql.Connection db = pool.getConnection(); Statement query = db.createStatement()) {
            return query.execute("CALL WORK(40)");
        }
    }
}
