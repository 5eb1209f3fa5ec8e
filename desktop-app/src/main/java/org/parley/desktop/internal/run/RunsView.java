package org.parley.desktop.internal.run;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.RunFeed;
import org.parley.app.spi.RunPresenter;
import org.parley.client.run.RunStatus;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.ListAndDetail;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.Row;
import org.parley.desktop.internal.kit.WindowContent;

/** All runs, those that need the user first. */
public final class RunsView extends ListAndDetail {
    private final WindowContent stage;
    private final AppModel model;
    private @Nullable RunPane page;

    public RunsView(WindowContent stage, AppModel model, Runnable join) {
        super("tab.runs");
        this.stage = stage;
        this.model = model;
        offer(Controls.primary("run.new", () -> new StartSheets(stage, model, this::started).open()));
        offer(Controls.button("join", join));
    }

    private void started(RunStatus run) {
        model.runs().include(run);
        choose(run.id());
    }

    @Override
    protected List<Row> rows() {
        return model.runs().all().stream().map(RunsView::row).toList();
    }

    @Override
    protected void present(String id, Region region) {
        Optional<RunStatus> run =
                model.runs().all().stream().filter(each -> each.id().equals(id)).findFirst();
        if (run.isEmpty()) {
            String hint = model.isLoading() ? "loading" : "runs.none";
            region.show(hint, () -> Controls.hint(hint));
            return;
        }
        region.show(id, () -> {
            page = new RunPane(stage, model, run.get(), this::started);
            return page;
        });
        requireNonNull(page).update(run.get());
    }

    private static Row row(RunStatus run) {
        RunPresenter presenter = new RunPresenter(run);
        boolean due = RunFeed.needsMe(run);
        return new Row(
                run.id(),
                presenter.title(),
                presenter.summary(),
                due ? "link" : run.result().isPresent() ? "good" : "muted",
                due ? "•" : "");
    }
}
