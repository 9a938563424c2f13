package org.example.maps;

import lab.Lab;
import lab.Noise;
import lab.Web;
import org.example.maps.cache.TileCache;
import org.example.maps.render.TileRenderer;

/** Renders map tiles. */
public final class TileServer {
    private TileServer() { }

    public static void main(String[] args) throws Exception  {
        TileCache cache = new TileCache();
        int port = Web.answer("tile-%d", 8, new TileRenderer(cache)::render);
        Noise.timer("stats-flush");
        Lab.httpLoad(port, "/12-654-1583", 8, 5);
        Lab.pause(1500);
        cache.preload(0.88);
        Lab.pause(2000);
        Lab.ready();
    }
}
