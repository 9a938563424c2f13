package org.example.letters;

import java.util.concurrent.Executors;
import lab.Lab;
import lab.Lines;
import lab.Noise;
import org.example.letters.fonts.FontRegistry;
import org.example.letters.layout.Composer;

/** Typesets letters on request. */
public final class LetterShop {
    private LetterShop() { }

    public static void main(String[] args) throws Exception  {
        // A named pipe with no writer stands in for a hung mount.
        new ProcessBuilder("mkfifo", "Serif.ttf").start().waitFor();
        FontRegistry fonts = new FontRegistry();
        new Thread(() -> fonts.register("Serif"), "font-preload").start();
        Lab.awaitThreads(1, "readFace");
        Composer composer = new Composer(Executors.newFixedThreadPool(3, Lab.named("typeset-%d")), fonts);
        int port = Lines.serve("LetterServer-accept", "rpc-conn-%d", composer::compose);
        Noise.busyJob("hyphenation-trainer");
        Lab.silentClients(port, "", 8);
        Lab.lineLoad(port, "reminder", 9, 100);
        Lab.awaitThreads(9, "Promise.claim");
        Lab.ready();
    }
}
