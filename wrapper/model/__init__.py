"""The values that pass from stage to stage. They know no markup, no fact and no rule."""
