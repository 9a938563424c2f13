package org.example.parts;

import java.util.concurrent.ExecutorService;
import lab.Lab;
import lab.Lines;
import org.example.parts.orders.OrderDesk;
import org.example.parts.orders.OrderLog;
import org.example.parts.supplier.SupplierClient;
import org.jboss.threads.EnhancedQueueExecutor;

/** Confirms orders for spare parts. */
public final class PartsExchange {
    private PartsExchange() { }

    public static void main(String[] args) throws Exception  {
        ExecutorService pool = new EnhancedQueueExecutor.Builder().setCorePoolSize(16).setMaximumPoolSize(16)
                .setThreadFactory(Lab.named("default task-%d")).build();
        OrderDesk desk = new OrderDesk(pool, new SupplierClient(Lab.peerUrl(60), 20), new OrderLog());
        desk.confirm("warm-up");
        int port = Lines.serve("PartnerGateway-accept", "partner-%d", desk::confirm);
        Lab.silentClients(port, "", 24);
        Lab.lineLoad(port, "gasket", 12, 200);
        Lab.pause(3000);
        Lab.ready();
    }
}
