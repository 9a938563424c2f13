package io.perkwise.vouchers;

import io.perkwise.vouchers.persistence.VoucherRepository;
import io.perkwise.vouchers.service.RedemptionHandler;
import lab.Lab;
import lab.Noise;
import lab.RpcCallers;
import lab.RpcProcessor;
import org.apache.thrift.server.THsHaServer;
import org.apache.thrift.transport.TNonblockingServerSocket;
import org.apache.tomcat.jdbc.pool.DataSource;

/** The fault: looking up an unknown voucher leaks a connection. */
public final class VoucherDaemon {
    private VoucherDaemon() { }

    public static void main(String[] args) throws Exception {
        Noise.subscriber("campaign-updates");
        Noise.heartbeat("discovery-renewer-%d");
        Noise.idlePool("export-%d", 3);
        DataSource pool = new DataSource();
        pool.setDriverClassName("org.hsqldb.jdbc.JDBCDriver");
        pool.setUrl("jdbc:hsqldb:mem:vouchers");
        pool.setUsername("SA");
        pool.setPassword("");
        pool.setInitialSize(2);
        pool.setMinIdle(2);
        pool.setMaxIdle(6);
        pool.setMaxActive(6);
        pool.setMaxWait(4000);
        VoucherRepository vouchers = new VoucherRepository(pool);
        vouchers.createSchema();

        TNonblockingServerSocket socket = new TNonblockingServerSocket(Lab.anyPort());
        THsHaServer server = new THsHaServer(new THsHaServer.Args(socket).minWorkerThreads(16).maxWorkerThreads(16)
                .processor(new RpcProcessor(new RedemptionHandler(vouchers)::redeem)));
        new Thread(server::serve, "thrift-server").start();
        RpcCallers.start(socket.getPort(), 9, 20, true);
        Lab.await(() -> pool.getWaitCount() == 9);
        Lab.ready();
    }
}
