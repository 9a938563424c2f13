package org.example.promo;

import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import lab.Lab;
import lab.Noise;
import lab.Web;
import org.example.promo.basket.BasketPricer;
import org.example.promo.campaign.CampaignSync;
import org.example.promo.campaign.DiscountBook;

/** Prices baskets by scripted campaigns. */
public final class PromotionEngine {
    private PromotionEngine() { }

    public static void main(String[] args) throws Exception  {
        DiscountBook book = new DiscountBook();
        int port = Web.answer("checkout-%d", 20, new BasketPricer(book)::total);
        Noise.subscriber("stock-events");
        Noise.poller("coupon-import");
        Executors.newSingleThreadScheduledExecutor(Lab.named("campaign-sync-%d"))
                .schedule(new CampaignSync(book), 10, TimeUnit.MILLISECONDS);
        Lab.awaitThreads(1, "doTopCall");
        Lab.httpLoad(port, "/tea", 13, 200);
        Lab.awaitThreads(13, "percentOff");
        Lab.ready();
    }
}
