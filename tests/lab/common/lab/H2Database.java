package lab;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;

/** A back end: an empty H2 database, in which WORK(MILLIS) takes that long. */
public final class H2Database implements Callable<Integer> {
    @Override
    public Integer call() throws SQLException {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        try (java.sql.Connection db = DriverManager.getConnection("jdbc:h2:mem:app;DB_CLOSE_DELAY=-1");
                Statement setup = db.createStatement()) {
            setup.execute("CREATE ALIAS WORK FOR 'lab.Lab.pause'");
        }
        return org.h2.tools.Server.createTcpServer("-tcpPort", "0").start().getPort();
    }
}
