"""Tools for those who write rules: explanations, reports, examples and generated rule files."""
