"""`--render` and `--follow`, around the flow. Without them, no other module of this package is imported."""

from wrapper.pipeline import Pipeline


def with_browsing(pipeline: Pipeline, render: bool = False, follow: int = 1) -> Pipeline:
    """Return a pipeline that reads pages in a browser, or follows a pager, if `render` or `follow` asks for it."""
    if not render and follow == 1:
        return pipeline
    from wrapper.browsing.pipeline import BrowsingPipeline

    renders = isinstance(pipeline, BrowsingPipeline) and pipeline.render
    return BrowsingPipeline.of(pipeline, render=render or renders, follow=follow)
