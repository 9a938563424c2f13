package lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** A line protocol server with a thread for each connection. */
public final class Lines {
    private Lines() { }

    /** Answers each line with the service, and returns the port. */
    public static int serve(String acceptorName, String threadFormat, Service service) throws IOException {
        ServerSocket socket = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
        Executor sessions = Executors.newCachedThreadPool(Lab.named(threadFormat));
        new Thread(() -> acceptLoop(socket, sessions, service), acceptorName).start();
        return socket.getLocalPort();
    }

    private static void acceptLoop(ServerSocket socket, Executor sessions, Service service) {
        try {
            while (true) {
                Connection client = new Connection(socket.accept());
                sessions.execute(() -> converse(client, service));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void converse(Connection client, Service service) {
        for (String line = client.readLine(); line != null; line = client.readLine()) {
            client.write(service.reply(line) + "\n");
        }
        client.close();
    }
}
