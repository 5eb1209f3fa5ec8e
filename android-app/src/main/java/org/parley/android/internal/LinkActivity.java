package org.parley.android.internal;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.parley.android.internal.platform.Route;

/**
 * Takes a link that was tapped or shared into Parley's own task, so that the app it came from stays within reach. The
 * page there asks before it does anything, since any web page can make the system open a link.
 */
public final class LinkActivity extends Activity {
    private static final int MAX_TEXT = 20_000;

    @Override
    protected void onCreate(@Nullable Bundle saved) {
        super.onCreate(saved);
        Intent intent = getIntent();
        String text = Objects.toString(
                Intent.ACTION_SEND.equals(intent.getAction())
                        ? intent.getCharSequenceExtra(Intent.EXTRA_TEXT)
                        : intent.getDataString(),
                "");
        startActivity(Route.JOIN
                .intent(this, text.substring(0, Math.min(text.length(), MAX_TEXT)))
                .addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
        finish();
    }
}
