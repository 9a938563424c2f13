package org.example.claims;

import lab.Lab;
import lab.Lines;
import lab.Noise;
import org.example.claims.audit.AuditTrail;
import org.example.claims.intake.ClaimIntake;

/** Takes insurance claims from terminals. */
public final class ClaimsDesk {
    private ClaimsDesk() { }

    public static void main(String[] args) throws Exception  {
        ClaimIntake intake = new ClaimIntake(new AuditTrail(Lab.backendPort()));
        int port = Lines.serve("TerminalServer-accept", "terminal-%d", intake::submit);
        Noise.heartbeat("discovery-%d");
        Lab.silentClients(port, "", 20);
        Lab.lineLoad(port, "water-damage", 9, 20);
        Lab.awaitThreads(9, "ArrayBlockingQueue.put");
        Lab.pause(2000);
        Lab.ready();
    }
}
