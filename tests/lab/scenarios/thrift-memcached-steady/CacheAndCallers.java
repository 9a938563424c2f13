package io.perkwise.profiles;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import lab.Connection;
import lab.RpcCallers;

/** An empty memcached that answers after 20 ms, and the Thrift clients, in the peer process. */
public final class CacheAndCallers implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        ServerSocket cache = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        ServerSocket control = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        new Thread(() -> serve(cache)).start();
        new Thread(() -> {
            try (Connection program = new Connection(control.accept())) {
                program.write(cache.getLocalPort() + "\n");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            RpcCallers.obey(control);
        }).start();
        return control.getLocalPort();
    }

    private static void serve(ServerSocket cache) {
        ScheduledExecutorService replies = Executors.newSingleThreadScheduledExecutor();
        try (Connection client = new Connection(cache.accept())) {
            while (client.readLine() != null) {
                replies.schedule(() -> client.write("END\r\n"), 20, TimeUnit.MILLISECONDS);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
