"""From a page's style sheets and attributes to how each element looks."""
