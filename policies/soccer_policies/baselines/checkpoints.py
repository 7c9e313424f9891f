"""A training script's loop, which shows its progress and may be stopped and resumed."""

from rich.progress import Progress

from soccer_policies.baselines.learning import POINTS, Learner, Point, Probe
from soccer_policies.experiments.runs import Run


def learn_in_run(
    run: Run, learner: Learner, probe: Probe, caption: str, points: int = POINTS
) -> None:
    """Go on from the run's checkpoint, and save one after each point of the curve.

    `caption` is a format for the probe's score, such as "Holds {:.1f} s".
    """
    with run.resuming() as (tensors, kept):
        if kept:
            learner.resume(tensors, kept)
    if kept and not (learner.under_way or learner.finished):
        print(
            "The checkpoint is another release's, so new episodes begin, "
            "and the result will differ from an unbroken run's."
        )
    with Progress() as progress:
        done = learner.model.num_timesteps
        bar = progress.add_task("Learning", total=learner.settings.steps, completed=done)

        def show(point: Point) -> None:
            progress.update(bar, completed=point.steps, description=caption.format(point.score))

        learner.train(probe, points, show, lambda: run.save_checkpoint(*learner.state()))
