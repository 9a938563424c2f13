package org.example.fleet;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import lab.Jetty;
import lab.Lab;
import lab.Noise;
import org.example.fleet.reports.MileageWarehouse;
import org.example.fleet.reports.MonthlyReportJob;
import org.example.fleet.vehicles.TrackerClient;
import org.example.fleet.vehicles.VehicleStatus;

/** Shows vehicles and prepares mileage reports. */
public final class FleetPortal {
    private FleetPortal() { }

    public static void main(String[] args) throws Exception  {
        int port = Jetty.serve("fleet-web", 24, new VehicleStatus(new TrackerClient())::summary);
        ExecutorService jobs = Executors.newScheduledThreadPool(2, Lab.named("pool-3-thread-%d"));
        ((ThreadPoolExecutor) jobs).prestartAllCoreThreads();
        jobs.submit(new MonthlyReportJob(new MileageWarehouse()));
        Noise.fileWatcher("settings-watch");
        Lab.httpLoad(port, "/van-12", 9, 150);
        Lab.awaitThreads(1, "NativeDB.step");
        Lab.pause(3000);
        Lab.ready();
    }
}
