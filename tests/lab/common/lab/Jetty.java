package lab;

import java.io.IOException;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.AbstractHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** An embedded Jetty on a fixed pool. */
public final class Jetty extends AbstractHandler {
    private final Service service;

    private Jetty(Service service) {
        this.service = service;
    }

    /** Gives the service each path without its first slash, and returns the port. */
    public static int serve(String poolName, int threads, Service service) throws Exception {
        QueuedThreadPool pool = new QueuedThreadPool(threads, threads);
        pool.setName(poolName);
        pool.setReservedThreads(0);
        Server server = new Server(pool);
        ServerConnector connector = new ServerConnector(server, 1, 1);
        connector.setHost("127.0.0.1");
        server.addConnector(connector);
        server.setHandler(new Jetty(service));
        server.start();
        return connector.getLocalPort();
    }

    @Override
    public void handle(String path, Request base, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        base.setHandled(true);
        response.getWriter().println(service.reply(path.substring(1)));
    }
}
