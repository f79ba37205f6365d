"""The pipeline that `--render` and `--follow` ask for. Without them, nothing of `browsing` is imported."""

from wrapper.pipeline import Pipeline


def with_browsing(pipeline: Pipeline, render: bool = False, follow: int = 1) -> Pipeline:
    """One that renders already goes on doing so."""
    if not render and follow == 1:
        return pipeline
    from wrapper.browsing.pipeline import BrowsingPipeline

    renders = isinstance(pipeline, BrowsingPipeline) and pipeline.render
    return BrowsingPipeline.of(pipeline, render=render or renders, follow=follow)
