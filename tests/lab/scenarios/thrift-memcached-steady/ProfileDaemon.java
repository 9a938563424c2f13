package io.perkwise.profiles;

import io.perkwise.profiles.service.ProfileHandler;
import lab.Connection;
import lab.Lab;
import lab.Noise;
import lab.RpcCallers;
import lab.RpcProcessor;
import net.spy.memcached.MemcachedClient;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** No fault: many lasting connections, each with an occasional quick call. */
public final class ProfileDaemon {
    private ProfileDaemon() { }

    public static void main(String[] args) throws Exception {
        Noise.heartbeat("discovery-renewer-%d");
        Noise.poller("flag-refresher");
        int cachePort;
        try (Connection backend = new Connection(Lab.loopback(Lab.backendPort()))) {
            cachePort = Integer.parseInt(backend.readLine());
        }
        ProfileHandler handler = new ProfileHandler(new MemcachedClient(Lab.loopback(cachePort)));
        TServerSocket socket = new TServerSocket(Lab.anyPort());
        TThreadPoolServer server = new TThreadPoolServer(
                new TThreadPoolServer.Args(socket).processor(new RpcProcessor(handler::getProfile)));
        new Thread(server::serve, "thrift-acceptor").start();
        RpcCallers.start(socket.getServerSocket().getLocalPort(), 48, 600, false);
        Lab.awaitThreads(48, "RpcProcessor.process");
        Lab.pause(2000);
        Lab.ready();
    }
}
