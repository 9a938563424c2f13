package org.example.accounts;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import lab.Connection;
import lab.Lab;
import lab.Noise;
import lab.Web;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** No fault is injected. */
public final class AccountService {
    private AccountService() { }

    public static void main(String[] args) throws Exception {
        Noise.typical();
        LoggerContext context = new LoggerContext();
        AppenderBase<ILoggingEvent> shipper = new Shipper();
        shipper.setContext(context);
        shipper.start();
        AsyncAppender async = new AsyncAppender();
        async.setContext(context);
        async.setName("audit");
        async.setQueueSize(32);
        async.addAppender(shipper);
        async.start();
        Logger audit = context.getLogger("audit");
        audit.addAppender(async);
        OkHttpClient client = new OkHttpClient.Builder().readTimeout(2, TimeUnit.MINUTES).build();
        int port = Web.answer("account-%d", 40, path -> verify(client) + signIn(audit));
        Lab.httpLoad(port, "/", 3, 10);
        Lab.await(() -> client.connectionPool().idleConnectionCount() >= 1);
        Lab.ready();
    }

    static String verify(OkHttpClient client) throws IOException {
        try (Response response = client.newCall(new Request.Builder().url(Lab.peerUrl(70)).build()).execute()) {
            return response.body().string();
        }
    }

    static String signIn(Logger audit) {
        audit.warn("signed in");
        return "welcome";
    }

    private static final class Shipper extends AppenderBase<ILoggingEvent> {
        private final Connection collector = new Connection(Lab.peer());

        @Override
        protected void append(ILoggingEvent event) {
            collector.call("DELAY 2");
        }
    }
}
