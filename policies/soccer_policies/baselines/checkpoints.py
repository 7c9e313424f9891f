"""A training script's loop, which shows its progress and may be stopped and resumed."""

from dataclasses import asdict

from rich.progress import Progress

from soccer_policies.baselines.learning import POINTS, Learner, Point, Probe
from soccer_policies.experiments.runs import Run


def learn_in_run(
    run: Run, learner: Learner, probe: Probe, caption: str, points: int = POINTS
) -> None:
    """Go on from the run's checkpoint, if it resumes, and save one after each point of the curve.

    `caption` is a format for the probe's score, such as "Holds {:.1f} s".
    """
    if run.resumed:
        tensors, kept = run.resumed
        learner.resume(tensors, [Point(**point) for point in kept["curve"]])
    with Progress() as progress:
        done = learner.model.num_timesteps
        bar = progress.add_task("Learning", total=learner.settings.steps, completed=done)

        def after_point(point: Point) -> None:
            run.save_checkpoint(learner.state(), {"curve": [*map(asdict, learner.curve)]})
            progress.update(bar, completed=point.steps, description=caption.format(point.score))

        learner.train(probe, points, after_point)
