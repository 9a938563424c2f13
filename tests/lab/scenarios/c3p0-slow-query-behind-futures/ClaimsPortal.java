package org.example.claims;

import com.mchange.v2.c3p0.ComboPooledDataSource;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.sql.DataSource;
import lab.Lab;
import lab.Noise;
import lab.Web;

/** The history query takes 2.7 s. */
public final class ClaimsPortal {
    private ClaimsPortal() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        ComboPooledDataSource pool = new ComboPooledDataSource();
        pool.setJdbcUrl("jdbc:h2:tcp://127.0.0.1:" + Lab.backendPort() + "/mem:app");
        pool.setMaxPoolSize(3);
        ExecutorService lookups = Executors.newFixedThreadPool(8, Lab.named("claim-lookup-%d"));
        int port = Web.answer("portal-%d", 24, path -> lookups.submit(() -> loadHistory(pool)).get());
        Lab.httpLoad(port, "/", 18, 20);
        Lab.awaitThreads(3, "JdbcStatement.execute");
        Lab.ready();
    }

    static boolean loadHistory(DataSource pool) throws SQLException {
        try (java.sql.Connection db = pool.getConnection(); Statement query = db.createStatement()) {
            return query.execute("CALL WORK(2700)");
        }
    }
}
