package org.example.relay;

import lab.Lab;
import lab.Lines;
import lab.Noise;
import org.example.relay.policy.RecipientPolicy;
import org.example.relay.routing.ExchangerFinder;
import org.example.relay.routing.RouteTable;

/** Accepts recipients whose domain can receive mail. */
public final class MailRelay {
    private MailRelay() { }

    public static void main(String[] args) throws Exception  {
        RecipientPolicy policy = new RecipientPolicy(new RouteTable(new ExchangerFinder(Lab.backendPort())));
        int port = Lines.serve("SubmissionListener-accept", "submission-%d", policy::checkRecipient);
        Noise.typical();
        Lab.silentClients(port, "", 12);
        Lab.lineLoad(port, "orders@shop.example", 10, 100);
        Lab.awaitThreads(10, "routeFor");
        Lab.awaitThreads(1, "UDPClient.recv");
        Lab.ready();
    }
}
