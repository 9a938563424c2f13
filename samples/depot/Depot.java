package com.acme.depot;

import java.util.ArrayDeque;
import java.util.Queue;

/** Scanners drop parcels into a hopper, and labellers take them out. The argument is "jammed" or "quiet". */
public final class Depot {
    private Depot() { }

    public static void main(String[] args) {
        boolean jammed = args[0].equals("jammed");
        Hopper hopper = new Hopper();
        for (int i = 1; i <= 4; i++) {
            new Thread(new Scanner(hopper, jammed ? 20 : 3_600_000), "scanner-" + i).start();
        }
        for (int i = 1; i <= 2; i++) {
            new Thread(new Labeller(hopper, new Printer(jammed ? 900 : 5)), "labeller-" + i).start();
        }
    }
}

/** A bounded queue that is made by hand. */
final class Hopper {
    private static final int CAPACITY = 8;
    private final Queue<String> parcels = new ArrayDeque<>();

    synchronized void stow(String parcel) throws InterruptedException {
        while (parcels.size() == CAPACITY) {
            wait();
        }
        parcels.add(parcel);
        notifyAll();
    }

    synchronized String fetch() throws InterruptedException {
        while (parcels.isEmpty()) {
            wait();
        }
        notifyAll();
        return parcels.remove();
    }
}

/** Reads a parcel off the belt every so often. */
final class Scanner implements Runnable {
    private final Hopper hopper;
    private final long gapMillis;

    Scanner(Hopper hopper, long gapMillis) {
        this.hopper = hopper;
        this.gapMillis = gapMillis;
    }

    @Override
    public void run() {
        try {
            while (true) {
                Thread.sleep(gapMillis);
                hopper.stow("parcel");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

final class Labeller implements Runnable {
    private final Hopper hopper;
    private final Printer printer;

    Labeller(Hopper hopper, Printer printer) {
        this.hopper = hopper;
        this.printer = printer;
    }

    @Override
    public void run() {
        try {
            while (true) {
                handleMessage();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void handleMessage() throws InterruptedException {
        printer.stamp(hopper.fetch());
    }
}

/** It must cool after each label, which takes long in a jammed depot. */
final class Printer {
    private final long coolingMillis;

    Printer(long coolingMillis) {
        this.coolingMillis = coolingMillis;
    }

    void stamp(String parcel) throws InterruptedException {
        Thread.sleep(coolingMillis);
    }
}
