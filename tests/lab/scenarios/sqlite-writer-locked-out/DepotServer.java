package org.example.parcels;

import lab.Lab;
import lab.Noise;
import lab.Web;
import org.example.parcels.store.ScanStore;
import org.example.parcels.tracking.ScanService;

/** Records parcel scans in a local database. */
public final class DepotServer {
    private DepotServer() { }

    public static void main(String[] args) throws Exception  {
        ScanService scans = new ScanService(new ScanStore());
        int port = Web.answer("depot-http-%d", 16, scans::registerScan);
        Noise.typical();
        Noise.busyJob("route-optimiser");
        Lab.httpLoad(port, "/PX1042", 11, 200);
        Lab.awaitThreads(11, "registerScan");
        Lab.awaitThreads(1, "NativeDB.step");
        Lab.ready();
    }
}
