package org.example.boxoffice;

import lab.Lab;
import lab.Noise;
import lab.Web;
import org.example.boxoffice.db.SeatCounts;
import org.example.boxoffice.db.Transactions;
import org.example.boxoffice.sales.BookingService;
import org.example.boxoffice.tickets.PrinterSpool;

/** Sells seats from an embedded database. */
public final class BoxOffice {
    private BoxOffice() { }

    public static void main(String[] args) throws Exception  {
        Transactions transactions = new Transactions();
        transactions.inTransaction(db -> new SeatCounts().create(db));
        BookingService bookings = new BookingService(transactions, new SeatCounts(), new PrinterSpool());
        int port = Web.answer("booking-%d", 14, bookings::book);
        Noise.heartbeat("licence-check-%d");
        Lab.httpLoad(port, "/gala", 9, 100);
        Lab.awaitThreads(8, "waitForGrant");
        Lab.ready();
    }
}
