"""`--render` and `--follow`. No module of it is imported without one of them."""

from wrapper.pipeline import Pipeline


def with_browsing(pipeline: Pipeline, render: bool, follow: int) -> Pipeline:
    if not render and follow == 1:
        return pipeline
    from wrapper.browsing.pipeline import BrowsingPipeline

    return BrowsingPipeline.of(pipeline, render=render, follow=follow)
