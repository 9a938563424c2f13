package org.example.branch;

import lab.Jetty;
import lab.Lab;
import lab.Noise;
import org.example.branch.accounts.BalanceEnquiry;
import org.example.branch.host.HostGateway;
import org.example.branch.host.HostSessions;

/** Shows balances that live on a mainframe. */
public final class BranchServer {
    private BranchServer() { }

    public static void main(String[] args) throws Exception  {
        BalanceEnquiry enquiry = new BalanceEnquiry(new HostGateway(new HostSessions(4)));
        for (int i = 0; i < 4; i++) {
            enquiry.lookUp("closed-" + i);
        }
        int port = Jetty.serve("teller", 20, enquiry::lookUp);
        Noise.typical();
        Noise.busyJob("interest-accrual");
        Lab.httpLoad(port, "/4471", 10, 100);
        Lab.awaitThreads(10, "checkOut");
        Lab.ready();
    }
}
