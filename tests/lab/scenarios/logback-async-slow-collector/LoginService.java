package org.example.login;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import lab.Connection;
import lab.Lab;
import lab.Noise;
import lab.Web;

/** The log collector takes 900 ms per event. */
public final class LoginService {
    private LoginService() { }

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
        int port = Web.answer("login-%d", 20, path -> signIn(audit));
        Lab.httpLoad(port, "/", 15, 10);
        Lab.awaitThreads(13, "ArrayBlockingQueue.put");
        Lab.ready();
    }

    static String signIn(Logger audit) {
        audit.warn("signed in");
        return "welcome";
    }

    private static final class Shipper extends AppenderBase<ILoggingEvent> {
        private final Connection collector = new Connection(Lab.peer());

        @Override
        protected void append(ILoggingEvent event) {
            collector.call("DELAY 900");
        }
    }
}
