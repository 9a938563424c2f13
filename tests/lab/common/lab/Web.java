package lab;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The JDK's HTTP server, for scenarios whose subject is not the server. */
public final class Web {
    private Web() { }

    /** Serves every path with the handler on a fixed pool, and returns the port. */
    public static int serve(String threadFormat, int threads, HttpHandler handler) throws IOException {
        ThreadPoolExecutor workers = new ThreadPoolExecutor(
                threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Lab.named(threadFormat));
        workers.prestartAllCoreThreads();
        HttpServer server = HttpServer.create(Lab.anyPort(), 200);
        server.createContext("/", handler);
        server.setExecutor(workers);
        server.start();
        return server.getAddress().getPort();
    }

    /** The same for a service, which is given the path without its first slash. */
    public static int answer(String threadFormat, int threads, Service service) throws IOException {
        return serve(threadFormat, threads,
                exchange -> reply(exchange, service.reply(exchange.getRequestURI().getPath().substring(1))));
    }

    public static void reply(HttpExchange exchange, String text) throws IOException {
        byte[] body = (text + "\n").getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(200, body.length);
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(body);
        }
    }
}
